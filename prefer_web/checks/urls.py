from django.urls import path

from prefer_web.checks import views

app_name = "checks"
urlpatterns = [
    path("essays/<int:essay_id>/", views.submit, name="submit"),
    path("essays/<int:essay_id>/news/", views.watch, name="watch"),
    path("essays/<int:essay_id>/ignore/", views.ignore, name="ignore"),
    path("essays/<int:essay_id>/ignored/delete/", views.forget_ignored, name="forget_ignored"),
    path("look-ups/<int:lookup_id>/", views.second_look, name="second_look"),
]
