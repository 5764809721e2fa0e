from datetime import timedelta

import pytest
from django.db.models import F
from django.test import Client
from django.urls import reverse

from prefer_web.accounts.models import Guess
from prefer_web.accounts.passwords import reset_passwords
from tests.support.people import PASSWORD, add_students, make_user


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
    assert sign_in("student", reset_passwords([student], by=None)[0].password).status_code == 302


def test_guessing_from_many_addresses_stops_too(student):
    for number in range(50):
        sign_in("student", "guess", address=f"10.1.0.{number}")
    assert "Too many wrong tries" in sign_in("student", address="10.2.0.1").text


def test_a_phone_s_capital_does_no_harm_in_any_alphabet(db):
    make_user("åsa")
    assert [sign_in(name).status_code for name in ("åsa", "Åsa", "asa")] == [302, 302, 200]


def test_signing_out_when_the_sign_in_has_lapsed_shows_the_sign_in_page(client, db):
    assert client.post(reverse("accounts:sign_out")).url == reverse("accounts:sign_in")
