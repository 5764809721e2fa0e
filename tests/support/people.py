"""The cast of test users. The outsider is a student who should get 404 for everything of theirs."""

import pytest

from prefer_web.accounts.models import Role, User
from prefer_web.classes.models import Classroom

PASSWORD = "correct horse battery"
NEW_ACCOUNT = {"username": "mei", "name": "Mei Lin", "password1": PASSWORD, "password2": PASSWORD}


def make_user(username, role=Role.STUDENT, **fields):
    user = User(username=username, role=role, **fields)
    user.set_password(PASSWORD)
    user.save()
    return user


def add_students(classroom, count, **details):
    first = classroom.members.count()
    students = [make_user(f"{classroom.name}-{first + n}") for n in range(count)]
    for student in students:
        classroom.members.create(student=student, **details)
    return students


@pytest.fixture
def admin(db):
    return make_user("admin", Role.ADMIN)


@pytest.fixture
def teacher(db):
    return make_user("teacher", Role.TEACHER)


@pytest.fixture
def rater(db):
    return make_user("rater", Role.RATER)


@pytest.fixture
def student(db):
    return make_user("student", first_language="zh-hant")


@pytest.fixture
def outsider(db):
    return make_user("outsider")


@pytest.fixture
def classroom(teacher, student):
    """The teacher made the student's account."""
    student.created_by = teacher
    student.save()
    classroom = Classroom.objects.create(teacher=teacher, name="ENG101")
    classroom.members.create(student=student)
    return classroom
