from django.urls import path

from prefer_web.rewrites import views

app_name = "rewrites"
urlpatterns = [
    path("essays/<int:essay_id>/", views.start, name="start"),
    path("essays/<int:essay_id>/sentence/", views.sentence, name="sentence"),
    path("<int:job_id>/", views.watch, name="watch"),
    path("<int:job_id>/cancel/", views.cancel, name="cancel"),
]
