from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LogoutView
from django.urls import path

from prefer_web.accounts import first_admin
from prefer_web.accounts.views import own_account, people

app_name = "accounts"
urlpatterns = [
    path("setup/<str:token>/", first_admin.setup, name="setup"),
    path("sign-in/", own_account.SignIn.as_view(), name="sign_in"),
    path("sign-out/", login_not_required(LogoutView.as_view()), name="sign_out"),
    path("invitation/<slug:token>/", people.accept_invitation, name="invitation"),
    path("account/", own_account.profile, name="profile"),
    path("account/password/", own_account.ChangePassword.as_view(), name="password"),
    path("account/data/", own_account.download_data, name="data"),
    path("account/delete/", own_account.delete, name="delete"),
    path("people/", people.people, name="people"),
    path("people/<int:user_id>/password/", people.reset_password, name="person_password"),
    path("people/<int:user_id>/delete/", people.delete, name="person_delete"),
    path("people/invitations/<int:invitation_id>/", people.cancel_invitation, name="uninvite"),
]
