from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.db.models import F
from django.utils import timezone

from prefer_web.core.tasks import forget_ended_sessions


@pytest.fixture(autouse=True)
def signed_in(client, student):
    client.force_login(student)


def wait(minutes):
    Session.objects.update(expire_date=F("expire_date") - timedelta(minutes=minutes))


def test_a_sign_in_lasts_while_it_is_used_and_ends_when_idle(client):
    for _ in range(3):
        wait(110)
        assert client.get("/essays/").status_code == 200
    wait(121)
    assert client.get("/essays/").url.startswith("/sign-in/")
    forget_ended_sessions()
    assert not Session.objects.exists()


def test_a_page_that_refreshes_itself_keeps_nobody_signed_in(client):
    wait(110)
    assert client.get("/essays/", headers={"HX-Request": "true"}).status_code == 200
    assert client.post("/essays/0/save/", headers={"X-Requested-With": "fetch"}).status_code == 404
    wait(11)
    assert client.get("/essays/", headers={"HX-Request": "true"}).status_code == 401


def test_a_sign_in_from_under_a_longer_limit_takes_the_present_one(client):
    Session.objects.update(expire_date=timezone.now() + timedelta(days=14))
    forget_ended_sessions()
    wait(121)
    assert client.get("/essays/").status_code == 302
