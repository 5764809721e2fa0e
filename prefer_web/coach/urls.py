from django.urls import path

from prefer_web.coach import views

app_name = "coach"
urlpatterns = [
    path("", views.exercises, name="exercises"),
    path("<int:exercise_id>/", views.exercise, name="exercise"),
    path("<int:exercise_id>/delete/", views.delete, name="delete"),
    path("attempts/<int:attempt_id>/", views.attempt, name="attempt"),
    path("attempts/<int:attempt_id>/read/", views.read_attempt, name="read_attempt"),
    path("essays/<int:essay_id>/", views.check_essay, name="check_essay"),
    path("reviews/read/", views.read_review, name="read_review"),
]
