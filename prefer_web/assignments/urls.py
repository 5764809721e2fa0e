from django.urls import path

from prefer_web.assignments.views import bank, marking, shared, students, teachers

app_name = "assignments"
urlpatterns = [
    path("class/<int:class_id>/", shared.class_assignments, name="list"),
    path("class/<int:class_id>/new/", teachers.new, name="new"),
    path("<int:assignment_id>/", shared.assignment, name="assignment"),
    path("<int:assignment_id>/edit/", teachers.edit, name="edit"),
    path("<int:assignment_id>/delete/", teachers.delete, name="delete"),
    path("<int:assignment_id>/return/", marking.give_all_back, name="return_all"),
    path("<int:assignment_id>/start/", students.start, name="start"),
    path("<int:assignment_id>/hand-in/", students.hand_in, name="hand_in"),
    path("work/<int:work_id>/", marking.work, name="work"),
    path("drafts/<int:draft_id>/", shared.draft, name="draft"),
    path("drafts/<int:draft_id>/compare/", shared.compare, name="compare"),
    path("drafts/<int:draft_id>/take-back/", students.take_back, name="take_back"),
    path("drafts/<int:draft_id>/save/", marking.save, name="save"),
    path("drafts/<int:draft_id>/return/", marking.give_back, name="return"),
    path("comments/", bank.comments, name="bank"),
    path("comments/<int:comment_id>/delete/", bank.forget, name="forget_comment"),
]
