from django.urls import path

from prefer_web.classes.views import (
    classes,
    handover,
    join,
    members,
    phrase_lists,
    rosters,
    teachers,
)

app_name = "classes"
urlpatterns = [
    path("join/", join.join, name="join"),
    path("classes/", classes.class_list, name="classes"),
    path("classes/new/", classes.edit, name="class_new"),
    path("classes/<int:class_id>/", classes.students, name="class"),
    path("classes/<int:class_id>/settings/", classes.edit, name="class_settings"),
    path("classes/<int:class_id>/code/", classes.new_code, name="class_code"),
    path("classes/<int:class_id>/archive/", classes.archive, name="class_archive"),
    path("classes/<int:class_id>/teachers/", teachers.add, name="teacher_add"),
    path("classes/<int:class_id>/teachers/<int:user_id>/", teachers.remove, name="teacher_remove"),
    path("classes/<int:class_id>/list/", phrase_lists.show, name="phrase_list"),
    path("classes/<int:class_id>/list/remove/", phrase_lists.remove, name="phrase_list_remove"),
    path("classes/<int:class_id>/delete/", classes.delete, name="class_delete"),
    path("classes/<int:class_id>/roster/", rosters.preview, name="roster"),
    path("classes/<int:class_id>/roster/import/", rosters.confirm, name="roster_import"),
    path("classes/<int:class_id>/slips/", members.reprint_slips, name="slips"),
    path("classes/students/<int:member_id>/", members.member, name="member"),
    path(
        "classes/students/<int:member_id>/password/", members.reset_password, name="member_password"
    ),
    path("classes/students/<int:member_id>/remove/", members.remove, name="member_remove"),
    path("people/<int:user_id>/classes/", handover.classes_of, name="handover"),
    path("people/classes/<int:class_id>/hand-over/", handover.one_class, name="handover_class"),
    path("people/classes/<int:class_id>/delete/", handover.delete, name="admin_delete"),
]
