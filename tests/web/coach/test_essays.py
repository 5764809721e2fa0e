import re

import pytest
from django.template import Context, Template
from django.urls import reverse

from prefer_web.coach import attempts, sources
from prefer_web.coach.models import Attempt
from prefer_web.writing import help
from prefer_web.writing.essays import create_essay
from tests.support.coach import COPY, OWN, SOURCE

BOOK = sources.Source(SOURCE, "Lee, 2020")


@pytest.fixture
def essay(client, student, monkeypatch):
    monkeypatch.setattr(sources, "of_essay", [lambda essay: BOOK])
    client.force_login(student)
    return create_essay(student)


def check(client, essay, text):
    return client.post(reverse("coach:check_essay", args=[essay.pk]), {"text": text})


def review(rf, viewer, text, writer):
    request = rf.get("/")
    request.user = viewer
    context = Context({"request": request, "text": text, "source": BOOK, "writer": writer})
    return Template("{% load coach %}{% coach_review text source writer %}").render(context)


def test_only_its_writer_is_coached_and_only_while_allowed(client, essay, outsider, monkeypatch):
    assert "Most of this is copied" in check(client, essay, COPY).text
    monkeypatch.setattr(help, "limits", [lambda user, essay: help.Help(coach=not essay)])
    refused = check(client, essay, OWN)
    assert refused.status_code == 403 and "turned the coach off" in refused.text
    panel = Template("{% load coach %}{% coach_panel essay %}").render(Context({"essay": essay}))
    assert panel.strip() == ""
    client.force_login(outsider)
    assert check(client, essay, OWN).status_code == 404
    assert Attempt.objects.count() == 1


def test_old_attempts_keep_the_source_that_they_had(client, essay):
    check(client, essay, COPY)
    sources.of_essay[0] = lambda essay: sources.Source("Cats sleep for most of the day.")
    page = check(client, essay, COPY).text
    assert page.index("79%<meter") < page.index(">0%<meter")
    assert "body clocks" in client.get(Attempt.objects.first().get_absolute_url()).text


def test_a_teacher_gets_the_marks_that_the_student_got(client, rf, essay, teacher, tiny_coach):
    ticket = re.search(r'name="ticket" value="(.*?)"', review(rf, teacher, COPY, essay.owner))[1]
    client.force_login(teacher)
    while "HX-Retarget" not in (seen := client.post("/coach/reviews/read/", {"ticket": ticket})):
        pass
    assert not Attempt.objects.exists()

    attempt = attempts.record(attempts.exercise_of(essay, BOOK), COPY)
    while attempts.finish(attempt):
        pass
    assert seen.text in review(rf, teacher, COPY, essay.owner)


def test_a_draft_past_the_limit_is_no_error(rf, teacher, student):
    assert "cannot read this text" in review(rf, teacher, "word " * 3000, student)
