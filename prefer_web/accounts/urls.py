from django.contrib.auth.views import LogoutView
from django.urls import path

from prefer_web.accounts import first_admin
from prefer_web.accounts.views import classes, handing_in, joining, own_account, people

app_name = "accounts"
urlpatterns = [
    path("setup/<str:token>/", first_admin.setup, name="setup"),
    path("sign-in/", own_account.SignIn.as_view(), name="sign_in"),
    path("sign-out/", LogoutView.as_view(), name="sign_out"),
    path("join/", joining.join, name="join"),
    path("invitation/<slug:token>/", people.accept_invitation, name="invitation"),
    path("account/", own_account.profile, name="profile"),
    path("account/password/", own_account.ChangePassword.as_view(), name="password"),
    path("account/data/", own_account.download_data, name="data"),
    path("account/delete/", own_account.delete, name="delete"),
    path("people/", people.people, name="people"),
    path("people/<int:user_id>/password/", people.reset_password, name="person_password"),
    path("people/<int:user_id>/delete/", people.delete, name="person_delete"),
    path("people/invitations/<int:invitation_id>/", people.cancel_invitation, name="uninvite"),
    path("classes/", classes.class_list, name="classes"),
    path("classes/new/", classes.edit, name="class_new"),
    path("classes/<int:class_id>/", classes.students, name="class"),
    path("classes/<int:class_id>/settings/", classes.edit, name="class_settings"),
    path("classes/<int:class_id>/code/", classes.new_code, name="class_code"),
    path("classes/<int:class_id>/delete/", classes.delete, name="class_delete"),
    path("classes/<int:class_id>/roster/", classes.preview_roster, name="roster"),
    path("classes/<int:class_id>/roster/import/", classes.import_roster, name="roster_import"),
    path("classes/<int:class_id>/slips/", classes.reprint_slips, name="slips"),
    path("classes/<int:class_id>/phrases/", classes.phrases, name="class_phrases"),
    path("classes/<int:class_id>/essays/", handing_in.class_essays, name="class_essays"),
    path("classes/students/<int:member_id>/", classes.member, name="member"),
    path(
        "classes/students/<int:member_id>/password/", classes.reset_password, name="member_password"
    ),
    path("classes/students/<int:member_id>/remove/", classes.remove, name="member_remove"),
    path("classes/hand-in/<int:essay_id>/", handing_in.choose_class, name="hand_in_essay"),
    path("classes/essays/<int:hand_in_id>/", handing_in.show, name="hand_in"),
    path("classes/essays/<int:hand_in_id>/take-back/", handing_in.take_back, name="take_back"),
]
