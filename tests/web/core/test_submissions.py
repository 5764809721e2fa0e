import re
import threading
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from datetime import timedelta
from html import unescape

import pytest
from django.db import connection
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from prefer_web.accounts.models import Invitation, User
from prefer_web.core import submissions
from prefer_web.core.models import Submission
from prefer_web.core.tasks import forget_ended_sessions
from tests.support.people import PASSWORD

NEW_PASSWORD = {"password1": PASSWORD, "password2": PASSWORD}


def browser_of(user=None):
    client = Client(enforce_csrf_checks=True)
    if user:
        client.force_login(user)
    return client


def hidden_fields(page):
    found = re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', page.text)
    return {name: unescape(value) for name, value in found}


def token_from(client, path="/account/"):
    return {"csrfmiddlewaretoken": hidden_fields(client.get(path))["csrfmiddlewaretoken"]}


def double_click(client, path, form):
    """Two requests at once, neither of which has seen the other's cookies."""
    barrier = threading.Barrier(2)

    def send(_):
        twin = browser_of()
        twin.cookies = deepcopy(client.cookies)
        barrier.wait()
        try:
            return twin, twin.post(path, form)
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as threads:
        return list(threads.map(send, range(2)))


def test_a_double_click_joins_once_and_either_answer_signs_in(transactional_db, teacher):
    classroom, client = teacher.led_classes.create(name="1A"), browser_of()
    form = {"code": classroom.join_code, "name": "Mei", "username": "mei", **NEW_PASSWORD}
    for twin, response in double_click(client, "/join/", form | token_from(client, "/join/")):
        assert response.status_code == 302
        assert twin.get("/account/").context["user"].username == "mei"
    assert classroom.members.count() == 1


def test_an_invitation_works_for_both_clicks(transactional_db, admin):
    path, client = Invitation.objects.create(invited_by=admin).get_absolute_url(), browser_of()
    form = {"username": "new", **NEW_PASSWORD, **token_from(client, path)}
    assert [response.status_code for _, response in double_click(client, path, form)] == [302, 302]
    # Also when the first answer has come, and changed the cookies.
    assert client.post(path, form).status_code == client.post(path, form).status_code == 302
    assert User.objects.count() == 2


@pytest.fixture
def slip(admin, student):
    client, path = browser_of(admin), reverse("accounts:person_password", args=[student.pk])
    form = token_from(client)
    page = client.post(path, form)
    return client, path, form, page.context["slips"][0].password


def test_a_reloaded_slip_shows_the_same_password_which_is_not_stored(slip, student):
    client, path, form, password = slip
    assert password in client.post(path, form).text
    student.refresh_from_db()
    assert student.check_password(password)
    assert password.encode() not in bytes(Submission.objects.get().answer)
    assert password not in client.post(path, token_from(client)).text


def test_the_next_person_at_the_computer_cannot_reload_a_slip(slip, outsider):
    client, path, form, password = slip
    copy = browser_of()
    copy.cookies = deepcopy(client.cookies)
    assert password not in browser_of(outsider).post(path, form).text
    client.post("/sign-out/", token_from(client))
    assert password not in client.post(path, form).text
    assert password not in copy.post(path, form).text


def test_a_renewed_csrf_token_does_not_hide_a_repeat(student):
    client = browser_of(student)
    form = {"page_token": token_from(client)["csrfmiddlewaretoken"]}
    for _ in range(2):
        client.post("/essays/new/", form | token_from(client))
    assert student.essays.count() == 1


def test_other_fields_a_new_page_and_a_script_are_no_repeats(student):
    client = browser_of(student)
    form = token_from(client)
    raw = {"csrfmiddlewaretoken": client.cookies["csrftoken"].value}
    for fields in (form, form | {"other": 1}, token_from(client), raw, raw):
        client.post("/essays/new/", fields)
    assert student.essays.count() == 5


def test_a_request_that_never_finished_is_not_done_again(student, monkeypatch):
    client = browser_of(student)
    form = token_from(client)
    client.post("/essays/new/", form)
    Submission.objects.update(answer=None)
    monkeypatch.setattr(submissions, "PATIENCE_SECONDS", 0.1)
    assert "already sent" in client.post("/essays/new/", form).text
    assert student.essays.count() == 1


def test_answers_are_bounded_and_go_with_their_session(student, monkeypatch):
    monkeypatch.setattr(submissions, "KEPT_FOR_A_SESSION", 2)
    client = browser_of(student)
    for _ in range(3):
        client.post("/essays/new/", token_from(client))
    Submission.objects.update(sent_at=timezone.now() - timedelta(days=1))
    forget_ended_sessions()
    assert Submission.objects.count() == 2
    client.logout()
    forget_ended_sessions()
    assert not Submission.objects.exists()


def test_a_form_sent_after_the_sign_in_ended_is_handed_back(student):
    client, typed = browser_of(student), 'Mei "<b>" 林'
    form = token_from(client) | {"name": typed, "old_password": "secret"}
    client.session.flush()
    page = client.post("/account/", form)
    assert page.status_code == 401
    assert "secret" not in page.text
    client.force_login(student)
    assert client.post("/account/", hidden_fields(page)).status_code == 302
    student.refresh_from_db()
    assert student.name == typed
