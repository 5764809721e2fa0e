from django.urls import path

from prefer_web.operations import views

app_name = "operations"
urlpatterns = [path("status/", views.status, name="status")]
