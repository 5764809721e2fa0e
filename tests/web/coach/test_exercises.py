import json

import pytest
from django.urls import reverse

from prefer_web.accounts.personal_data import as_json, delete_account
from prefer_web.coach import attempts, reports
from prefer_web.coach.models import Attempt, Exercise
from prefer_web.coach.sources import Source
from prefer_web.writing import help
from tests.support.coach import COPY, OWN, SOURCE


@pytest.fixture
def exercise(client, student):
    client.force_login(student)
    client.post(reverse("coach:exercises"), {"text": SOURCE, "citation": "Lee, 2020"})
    return Exercise.objects.get()


def check(client, exercise, text):
    return client.post(exercise.get_absolute_url(), {"text": text}, follow=True).text


def read(client):
    return client.post(reverse("coach:read_attempt", args=[Attempt.objects.last().pk]))


def test_copying_shows_at_once_and_a_worker_without_models_says_so(
    client, phrases_worker, exercise
):
    page = check(client, exercise, f"<b>{COPY}")
    assert '&lt;b&gt;I know that <mark class="copied">students who sleep' in page
    assert "Most of this is copied" in page and "No citation" in page
    while "hx-trigger" in (waiting := read(client).text):
        pass
    assert "cannot read the meaning right now" in waiting


def test_the_meaning_comes_in_turns_and_is_kept(client, exercise, tiny_coach):
    assert "No citation" not in check(client, exercise, OWN)
    turns = 1
    while "HX-Retarget" not in read(client):
        turns += 1
    assert turns > 1
    assert Attempt.objects.get().report.meaning is not None
    assert "coach-wait" not in client.get(exercise.get_absolute_url()).text


def test_a_crowd_leaves_the_worker_to_look_ups(client, exercise):
    check(client, exercise, OWN)
    with reports._turns, reports._turns:
        assert "load delay:" in read(client).text


def test_progress_counts_a_repeated_text_once(client, exercise):
    for text in (SOURCE, COPY, COPY, f"{OWN}\r\n"):
        page = check(client, exercise, text)
    assert [each.text for each in Attempt.objects.all()] == [SOURCE, COPY, f"{OWN}\n"]
    assert page.index("100%<meter") < page.index("79%<meter") < page.index(">0%<meter")


@pytest.mark.parametrize(
    ("text", "why"), [(" … ", "Write your paraphrase first"), ("a " * 2001, "2,000 words")]
)
def test_a_refused_text_stays_in_the_box(client, exercise, text, why):
    page = check(client, exercise, text)
    assert why in page and f"{text}</textarea>" in page
    assert not Attempt.objects.exists()


def test_a_full_storage_refuses_an_attempt(client, exercise, settings):
    settings.STORAGE_MB = 0
    page = check(client, exercise, OWN)
    assert "Your storage is full" in page and OWN in page


def test_no_marks_while_help_is_off(client, exercise, monkeypatch):
    check(client, exercise, COPY)
    monkeypatch.setattr(help, "limits", [lambda user, essay: help.Help.none("Not now.")])
    page = check(client, exercise, OWN)
    assert "Not now." in page and OWN in page and "<mark" not in page
    assert read(client).status_code == 403
    assert client.get(Attempt.objects.get().get_absolute_url()).status_code == 403
    assert "Not now." in client.post(reverse("coach:exercises"), {"text": SOURCE}).text
    assert Exercise.objects.count() == 1


def test_attempts_are_downloaded_and_deleted_with_the_account(student):
    attempts.record(attempts.new_exercise(student, Source(SOURCE)), COPY)
    data = json.loads(b"".join(as_json(student)))
    assert (data["coach_sources"][0]["text"], data["coach_attempts"][0]["text"]) == (SOURCE, COPY)
    delete_account(student)
    assert not Exercise.objects.exists() and not Attempt.objects.exists()
