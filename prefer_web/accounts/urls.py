from django.contrib.auth.views import LoginView, LogoutView
from django.urls import path

from prefer_web.accounts import first_admin, views

app_name = "accounts"
urlpatterns = [
    path("setup/<str:token>/", first_admin.setup, name="setup"),
    path("sign-in/", LoginView.as_view(template_name="accounts/sign_in.html"), name="sign_in"),
    path("sign-out/", LogoutView.as_view(), name="sign_out"),
    path("account/", views.profile, name="profile"),
    path("account/password/", views.ChangePassword.as_view(), name="password"),
]
