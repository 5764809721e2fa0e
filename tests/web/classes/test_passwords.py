"""Who can give a student a new password, and what the student sees of it."""

import json
from datetime import timedelta
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.contrib.auth import authenticate
from django.db import connection
from django.db.models import F
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from prefer_web.accounts.models import PasswordReset, Role, User
from prefer_web.classes.enrolment import admit, enrol, remove_member
from prefer_web.classes.models import Classroom
from prefer_web.classes.rosters.entries import Entry
from tests.support.people import NEW_ACCOUNT, PASSWORD, make_user

ASA = Entry(1, "Åsa Sample", "00123")


@pytest.fixture
def other_class(db):
    return Classroom.objects.create(teacher=make_user("other", Role.TEACHER), name="Other")


@pytest.fixture
def second_class(teacher):
    return Classroom.objects.create(teacher=teacher, name="ENG102")


def as_teacher(classroom, name, key, **data):
    """The slips that the page shows."""
    client = Client()
    client.force_login(classroom.teacher)
    response = client.post(reverse(f"classes:{name}", args=[key]), data)
    return response.context["slips"] if response.status_code == 200 else []


def reset(classroom, student):
    return as_teacher(classroom, "member_password", classroom.members.get(student=student).pk)


def reprint(classroom, **data):
    return as_teacher(classroom, "slips", classroom.pk, **data)


def works(slip):
    return authenticate(username=slip.user.username, password=slip.password) == slip.user


def test_the_teacher_who_made_an_account_resets_its_password(classroom, student):
    (slip,) = reset(classroom, student)
    assert works(slip) and authenticate(username="student", password=PASSWORD) is None


def test_of_two_teachers_whose_codes_were_typed_only_the_first_can(client, classroom, other_class):
    client.post(reverse("classes:join"), NEW_ACCOUNT | {"code": classroom.join_code})
    client.post(reverse("classes:join"), {"code": other_class.join_code})
    mei = User.objects.get(username="mei")
    assert reset(other_class, mei) == reprint(other_class) == []
    assert enrol(other_class, [Entry(1, "Mei Lin", "7")]) == []
    assert authenticate(username="mei", password=PASSWORD) == mei
    assert "Only teacher and the admins" in client.get(reverse("classes:classes")).text
    client.force_login(other_class.teacher)
    page = client.get(reverse("classes:member", args=[other_class.members.get().pk])).text
    assert "teacher or an admin can reset" in page and "Reset password" not in page
    assert len(reset(classroom, mei)) == 1


def test_new_slips_never_reach_another_teacher_s_account(classroom, other_class):
    (slip,) = enrol(classroom, [ASA])
    admit(other_class, slip.user)
    assert reprint(other_class) == reprint(other_class, from_other_classes="yes") == []
    assert works(slip)


def test_the_student_sees_who_reset_it_and_when_for_good(client, admin, classroom, student):
    classroom.teacher.name = "Ms Ng"
    classroom.teacher.save()
    reset(classroom, student)
    client.force_login(admin)
    (slip,) = client.post(reverse("accounts:person_password", args=[student.pk])).context["slips"]
    admin.delete()
    when = f"{timezone.localtime(student.password_resets.last().made_at):%b %Y, %H:%M}"
    news = ["Ms Ng (teacher) gave your account a new password", "admin gave your account", when]

    def sign_in():
        credentials = {"username": "student", "password": slip.password}
        return Client().post(reverse("accounts:sign_in"), credentials, follow=True).text

    # The first to sign in may be the teacher.
    assert all(line in page for page in (sign_in(), sign_in()) for line in news)
    PasswordReset.objects.update(made_at=F("made_at") - timedelta(days=8))
    assert news[0] not in sign_in()
    client.force_login(User.objects.get(pk=student.pk))
    assert news[0] in client.get(reverse("accounts:profile")).text
    assert len(json.loads(client.get(reverse("accounts:data")).getvalue())["password_resets"]) == 2


def test_new_slips_are_only_for_students_who_never_signed_in(client, classroom, student):
    enrol(classroom, [ASA])
    client.force_login(student)
    (slip,) = reprint(classroom)
    assert slip.user.name == ASA.name and slip.user.password_resets.get().made_by == "teacher"


def test_new_slips_leave_another_class_s_slips_working(classroom, second_class):
    (first,) = enrol(classroom, [ASA])
    enrol(second_class, [ASA, Entry(2, "Bo Li", "9")])
    assert [slip.user.name for slip in reprint(second_class)] == ["Bo Li"]
    assert works(first)
    (second,) = reprint(second_class, from_other_classes="yes")
    assert first.user not in [slip.user for slip in reprint(classroom)]
    assert works(second) and not works(first)


def test_a_slip_from_a_class_that_they_have_left_can_be_replaced(classroom, second_class):
    (first,) = enrol(classroom, [ASA])
    enrol(second_class, [ASA])
    remove_member(classroom.members.get(student=first.user))
    assert [slip.user for slip in reprint(second_class)] == [first.user]


def test_an_upgrade_finds_whose_code_made_an_account_only_where_that_is_sure(
    classroom, second_class, other_class
):
    stayed, moved, alone = (make_user(name) for name in ("stayed", "moved", "alone"))
    listed = make_user("listed", created_by=classroom.teacher)
    for each in (classroom, second_class, other_class):
        admit(each, stayed)
    for user in (moved, listed):
        admit(other_class, user)
    moved.memberships.update(joined_at=moved.joined_at + timedelta(seconds=10))
    stayed.memberships.update(joined_at=stayed.joined_at + timedelta(seconds=1))
    migration = import_module("prefer_web.classes.migrations.0003_makers_and_slips")
    migration.fill_in(apps, SimpleNamespace(connection=connection))
    makers = [User.objects.get(pk=user.pk).created_by for user in (stayed, moved, alone, listed)]
    assert makers == [classroom.teacher, None, None, classroom.teacher]
    assert stayed.memberships.get(has_slip=True).classroom == classroom
