from datetime import timedelta

import pytest
from django.db.models import F
from django.test import Client
from django.urls import reverse

from prefer_web.accounts.models import Guess, Invitation, Role, User
from prefer_web.accounts.passwords import reset_passwords
from tests.support.people import PASSWORD
from tests.support.studies import add_students, start_post_test

NEW_ACCOUNT = {"username": "mei", "name": "Mei Lin", "password1": PASSWORD, "password2": PASSWORD}


def sign_in(username, password=PASSWORD, address="10.0.0.1"):
    data = {"username": username, "password": password}
    return Client().post(reverse("accounts:sign_in"), data, REMOTE_ADDR=address)


@pytest.fixture
def guessed_at(student):
    for number in range(10):
        assert "is wrong" in sign_in("STUDENT" if number % 2 else "student", "guess").text


def test_guessing_stops_for_that_account_at_that_address_only(guessed_at, classroom):
    assert "Too many wrong tries" in sign_in("student").text
    assert sign_in("student", address="10.0.0.2").status_code == 302
    assert {sign_in(user.username).status_code for user in add_students(classroom, 15)} == {302}


def test_a_rater_lands_on_their_work(rater, student):
    assert [sign_in(name).url for name in ("rater", "student")] == [reverse("studies:list"), "/"]


def test_the_lock_ends_after_ten_minutes(guessed_at):
    Guess.objects.update(made_at=F("made_at") - timedelta(minutes=10))
    assert sign_in("student").status_code == 302


def test_a_new_password_ends_the_lock(guessed_at, student):
    assert sign_in("student", reset_passwords([student])[0].password).status_code == 302


def test_guessing_from_many_addresses_stops_too(student):
    for number in range(50):
        sign_in("student", "guess", address=f"10.1.0.{number}")
    assert "Too many wrong tries" in sign_in("student", address="10.2.0.1").text


def test_a_stranger_joins_with_a_code_typed_loosely(client, classroom):
    code = f" {classroom.join_code[:4].lower()}-{classroom.join_code[4:]} "
    assert "Join ENG101" in client.post(reverse("classes:join"), {"code": code}).text
    client.post(reverse("classes:join"), {"code": code, **NEW_ACCOUNT})
    assert classroom.members.get(student__username="mei").student.role == Role.STUDENT


def test_no_second_account_is_made_during_a_post_test(client, classroom, study, student):
    start_post_test(study, student, "link")
    response = client.post(reverse("classes:join"), {"code": classroom.join_code, **NEW_ACCOUNT})
    assert "taking a test" in response.text and not User.objects.filter(username="mei")


def test_no_account_is_made_without_an_open_class(client, classroom):
    classroom.joinable = False
    classroom.save()
    response = client.post(reverse("classes:join"), {"code": classroom.join_code, **NEW_ACCOUNT})
    assert "No class is open" in response.text and not User.objects.filter(username="mei")


@pytest.mark.parametrize("signed_in", [True, False])
def test_wrong_codes_stop_one_person_but_not_their_classmates(
    client, classroom, outsider, signed_in
):
    if signed_in:
        client.force_login(outsider)
    client.get(reverse("classes:join"))
    for _guess in range(10):
        client.post(reverse("classes:join"), {"code": "AAAAAAAA"})
    right = {"code": classroom.join_code, **NEW_ACCOUNT}
    assert "Too many wrong tries" in client.post(reverse("classes:join"), right).text
    assert Client().post(reverse("classes:join"), right).status_code == 302


def test_an_invitation_makes_one_teacher(client, admin):
    client.force_login(admin)
    client.post(reverse("accounts:people"), {"name": "Mei Lin", "role": "teacher"})
    link = Invitation.objects.get().get_absolute_url()
    assert link in client.get(reverse("accounts:people")).text
    Client().post(link, NEW_ACCOUNT)
    assert User.objects.get(username="mei").role == Role.TEACHER
    assert Client().post(link, NEW_ACCOUNT | {"username": "again"}).status_code == 404


def test_an_old_invitation_is_void(client, admin):
    invitation = Invitation.objects.create(name="Mei", invited_by=admin)
    Invitation.objects.update(created_at=F("created_at") - timedelta(days=8))
    assert client.get(invitation.get_absolute_url()).status_code == 404
