from django.urls import path

from prefer_web.gradebook import views

app_name = "gradebook"
urlpatterns = [
    path("<int:class_id>/", views.grid, name="grid"),
    path("<int:class_id>/export/", views.export, name="export"),
    path("<int:class_id>/mistakes/", views.mistakes, name="mistakes"),
    path("students/<int:member_id>/", views.student, name="student"),
]
