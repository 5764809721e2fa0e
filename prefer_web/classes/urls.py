from django.urls import path

from prefer_web.classes.views import classes, join

app_name = "classes"
urlpatterns = [
    path("join/", join.join, name="join"),
    path("classes/", classes.class_list, name="classes"),
    path("classes/new/", classes.edit, name="class_new"),
    path("classes/<int:class_id>/", classes.students, name="class"),
    path("classes/<int:class_id>/settings/", classes.edit, name="class_settings"),
    path("classes/<int:class_id>/code/", classes.new_code, name="class_code"),
    path("classes/<int:class_id>/delete/", classes.delete, name="class_delete"),
    path("classes/<int:class_id>/roster/", classes.preview_roster, name="roster"),
    path("classes/<int:class_id>/roster/import/", classes.import_roster, name="roster_import"),
    path("classes/<int:class_id>/slips/", classes.reprint_slips, name="slips"),
    path("classes/students/<int:member_id>/", classes.member, name="member"),
    path(
        "classes/students/<int:member_id>/password/", classes.reset_password, name="member_password"
    ),
    path("classes/students/<int:member_id>/remove/", classes.remove, name="member_remove"),
]
