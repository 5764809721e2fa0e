import io
import time
from datetime import timedelta

import openpyxl
import pytest
from django.urls import reverse
from django.utils import timezone

from prefer_web.studies import tasks
from prefer_web.studies.comparisons.candidates import create_comparison
from prefer_web.studies.comparisons.table_one import table_one
from prefer_web.studies.forms.scores import ComparisonForm
from prefer_web.studies.models import Candidate, Comparison
from prefer_web.studies.targets import read_marks
from prefer_web.studies.treatment.pins import current_versions
from tests.support.studies import add_raters


def when_done(comparison):
    for _wait in range(600):
        comparison.refresh_from_db()
        if comparison.ready or comparison.failure:
            return comparison
        time.sleep(0.05)
    raise AssertionError("The worker did not finish.")


def create(teacher, *phrases, versions=None):
    pins = {"versions": versions or current_versions(), "models": {}}
    marked = list(map(read_marks, phrases))
    return create_comparison(teacher, title="T", methods=["pivot"], phrases=marked, pins=pins)


def test_from_a_list_of_phrases_to_table_one(client, teacher, phrases_worker):
    client.force_login(teacher)
    data = {
        "title": "T",
        "methods": ["prw", "pivot"],
        "phrases": "important\r\nImportant \n\nTwo [big] dogs.\nzonk",
    }
    client.post(reverse("studies:comparison_new"), data)
    comparison = when_done(Comparison.objects.get())
    assert Candidate.objects.count() == 5

    first, second = add_raters(comparison.panel)
    scores = {
        "crucial": (2, 1),
        "essential": (2, 2),
        "vital": (0, 0),
        "large": (2, 2),
        "huge": (2, 2),
    }
    for index, rater in enumerate([first, second]):
        assert table_one(comparison).scored == 0
        client.force_login(rater.user)
        while (
            response := client.get(reverse("studies:score", args=[comparison.pk]))
        ).status_code == 302:
            page = client.get(response.url)
            assert "PageRank" not in page.text and "ivot" not in page.text
            client.post(
                response.url, {f.name: scores[f.label][index] for f in page.context["form"]}
            )

    table = table_one(comparison)
    pivot = table.methods["Pivot probability"]
    assert (table.scored, table.waiting, table.unanswered) == (2, 0, ["zonk"])
    assert (pivot.coverage.value, pivot.precision.value, pivot.mrr.value) == (3 / 10, 3 / 5, 3 / 4)
    # They agree on 4 of 5; by chance they would on (1 × 1 + 4 × 3) / 25.
    assert table.agreement[0].kappa.value == pytest.approx((20 - 13) / (25 - 13))
    client.force_login(teacher)
    assert "0.30" in client.get(comparison.get_absolute_url()).text
    (late,) = add_raters(comparison.panel, 1)
    assert (
        f"Waiting for R3, {late.user}: 5 of 5 left"
        in client.get(comparison.get_absolute_url()).text
    )
    late.delete()
    content = client.get(reverse("studies:comparison_xlsx", args=[comparison.pk])).getvalue()
    assert ("important", "important", "crucial", 1, 1, 2, 1) in openpyxl.load_workbook(
        io.BytesIO(content)
    )["Scores"].values


def test_a_lost_message_is_sent_again(teacher, phrases_worker):
    comparison = create(teacher, "[big]", "[find]")
    Comparison.objects.update(worked_at=timezone.now() - timedelta(minutes=2))
    tasks.tidy()
    tasks.fetch_suggestions.delay(comparison.pk)
    assert when_done(comparison).ready and Candidate.objects.count() == 3


def test_a_failure_is_shown(client, teacher, phrases_worker):
    comparison = create(teacher, "[big]", versions={"gone": 1})
    tasks.fetch_suggestions.delay(comparison.pk)
    client.force_login(teacher)
    assert "No source is named" in client.get(when_done(comparison).get_absolute_url()).text


def test_a_phrase_is_the_same_only_in_the_same_place():
    lines = [
        "[Important] decisions",
        "Important [decisions]",
        "[important] [Decisions].",
        "[A] a [a]",
    ]
    form = ComparisonForm({"title": "T", "methods": ["prw"], "phrases": "\n".join(lines)})
    assert form.is_valid()
    assert [each.bracketed() for each in form.cleaned_data["phrases"]] == [
        *lines[:2],
        "[A] a a",
        "A a [a]",
    ]


def test_a_bad_line_is_named(client, teacher):
    client.force_login(teacher)
    data = {
        "title": "T",
        "methods": ["prw"],
        "phrases": "fine\none two three four five six seven eight nine",
    }
    assert "Line 2" in client.post(reverse("studies:comparison_new"), data).text
