from datetime import timedelta

import pytest
from django.db.models import F
from django.test import Client
from django.urls import reverse

from prefer_web.accounts.first_admin import setup_path
from prefer_web.accounts.models import Invitation, Role, User
from tests.support.people import NEW_ACCOUNT, make_user
from tests.support.studies import together


def register(link, username):
    return Client().post(link, NEW_ACCOUNT | {"username": username}).status_code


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


def test_a_link_makes_one_account_however_many_use_it_at_once(transactional_db):
    link = setup_path()
    assert sorted(together(lambda name: register(link, name), "abc")) == [302, 404, 404]
    link = Invitation.objects.create(name="Mei", invited_by=User.objects.get()).get_absolute_url()
    assert sorted(together(lambda name: register(link, name), "def")) == [302, 404, 404]
    assert sorted(User.objects.values_list("role", flat=True)) == [Role.ADMIN, Role.TEACHER]


def test_whoever_loses_the_race_for_a_username_keeps_their_invitation(transactional_db, admin):
    invitations = [Invitation.objects.create(name="Mei", invited_by=admin) for _person in range(3)]
    answers = together(lambda each: register(each.get_absolute_url(), "mei"), invitations)
    assert sorted(answers) == [200, 200, 302] and Invitation.objects.count() == 2


@pytest.mark.parametrize(
    ("wanted", "found"),
    [
        ("åsa", ["s1"]),
        ("ASA", ["s1"]),
        ("a\u030asa", ["s1"]),
        ("Sørensen, Åsa", ["s1"]),
        ("sorensen", ["s1"]),
        ("иван", ["s2"]),
        ("o’neil", ["s2"]),
        ("小明", ["s3"]),
        ("S3", ["s3"]),
        ("%", []),
    ],
)
def test_search_minds_neither_capitals_nor_accents(client, admin, wanted, found):
    for number, name in enumerate(["Åsa Sørensen", "Иван O'Neil", "王小明"], start=1):
        make_user(f"s{number}", name=name)
    client.force_login(admin)
    page = client.get(reverse("accounts:people"), {"q": wanted}).context["page"]
    assert [person.username for person in page] == found
