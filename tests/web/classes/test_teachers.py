import pytest
from django.test import Client
from django.urls import reverse

from prefer_web.accounts.models import Role, User
from prefer_web.accounts.personal_data import delete_account
from prefer_web.classes import policy
from prefer_web.classes.enrolment import enrol
from prefer_web.classes.models import Checking, Classroom
from prefer_web.classes.rosters.entries import Entry
from prefer_web.classes.rosters.matches import match_roster
from tests.support.people import make_user


@pytest.fixture
def colleague(db):
    return make_user("colleague", Role.TEACHER)


def post(user, name, *args, **form):
    browser = Client()
    browser.force_login(user)
    return browser.post(reverse(f"classes:{name}", args=args), form, follow=True)


def test_the_main_teacher_adds_and_removes_colleagues(classroom, teacher, colleague, student):
    key = classroom.pk
    assert "No teacher has" in post(teacher, "teacher_add", key, username="student").text
    assert "needs a teacher" in post(teacher, "teacher_remove", key, teacher.pk).text
    post(teacher, "teacher_add", key, username="Colleague")
    assert "student" in post(colleague, "class", key).text
    for name, *more in [("teacher_add",), ("class_delete",), ("teacher_remove", teacher.pk)]:
        assert post(colleague, name, key, *more).status_code == 403
    password = student.password
    post(colleague, "slips", key)
    post(colleague, "member_password", classroom.members.get().pk)
    assert User.objects.get(pk=student.pk).password == password

    (slip,) = enrol(classroom, [Entry(1, "Bo Chen", "7")], by=colleague)
    assert colleague.may_reset(slip.user)
    post(teacher, "teacher_remove", key, colleague.pk)
    assert post(colleague, "class", key).status_code == 404
    assert User.objects.get(pk=slip.user.pk).created_by == teacher


def test_a_colleague_s_list_does_not_find_the_main_teacher_s_other_students(classroom, colleague):
    entry = Entry(1, "Bo Chen", "7")
    enrol(Classroom.objects.create(teacher=classroom.teacher, name="Other"), [entry])
    classroom.teachers.add(colleague)
    assert match_roster(classroom, [entry])[0].known
    assert not match_roster(classroom, [entry], by=colleague)[0].known


def test_a_class_goes_on_with_its_other_teacher(classroom, teacher, colleague, student):
    classroom.teachers.add(colleague)
    delete_account(teacher)
    assert (
        Classroom.objects.get().teacher == User.objects.get(pk=student.pk).created_by == colleague
    )


def test_an_archived_class_binds_and_admits_nobody(classroom, teacher, student, outsider):
    Classroom.objects.update(rewriting=False, checking=Checking.OFF, protected_terms="GDP")

    def rules():
        asked = (policy.rewriting_allowed, policy.checking_for, policy.protected_terms)
        return [ask(student) for ask in asked]

    assert "is archived" in post(teacher, "class_archive", classroom.pk).text
    assert rules() == [True, Checking.ANSWERS, ()]
    assert "No class is open" in post(outsider, "join", code=classroom.join_code).text
    assert all("Archived" in post(user, "classes").text for user in (teacher, student))
    post(teacher, "class_archive", classroom.pk, restore="")
    assert rules() == [False, Checking.OFF, ("GDP",)]
