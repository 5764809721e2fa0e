import pytest
from django.test import Client
from django.urls import reverse

from prefer_web.accounts.models import Role, User
from prefer_web.classes.enrolment import enrol
from prefer_web.classes.rosters.entries import Entry
from tests.support.people import NEW_ACCOUNT, make_user
from tests.support.studies import start_post_test, together


def join(classroom, username):
    data = NEW_ACCOUNT | {"code": classroom.join_code, "username": username}
    return Client().post(reverse("classes:join"), data)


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


def test_a_username_is_taken_in_every_case(classroom):
    make_user("åsa")
    assert "already has this username" in join(classroom, "ÅSA").text


def test_of_several_who_want_one_username_at_once_one_gets_it(transactional_db, classroom):
    answers = together(lambda name: join(classroom, name), ["mei", "mei", "Mei", "MEI"])
    assert sorted(answer.status_code for answer in answers) == [200, 200, 200, 302]
    assert all("already" in answer.text for answer in answers if answer.status_code == 200)
    assert classroom.members.filter(student__username__iexact="mei").count() == 1


def test_a_roster_and_a_code_can_race_for_a_username(transactional_db, classroom):
    steps = [lambda: join(classroom, "mei"), lambda: enrol(classroom, [Entry(1, "Bo Li", "mei")])]
    answer, (slip,) = together(lambda step: step(), steps)
    assert (answer.status_code, slip.user.username) in [(302, "mei-2"), (200, "mei")]
