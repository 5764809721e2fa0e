from django.urls import path

from prefer_web.rewrites import views

app_name = "rewrites"
urlpatterns = [
    path("essays/<int:essay_id>/", views.start, name="start"),
    path("<int:job_id>/", views.watch, name="watch"),
    path("<int:job_id>/cancel/", views.cancel, name="cancel"),
    path("<int:job_id>/apply/", views.apply, name="apply"),
]
