"""A teacher who rates."""

import json

import pytest
from django.core.management import call_command
from django.urls import reverse

from paraphrase_engine.errors import InputError
from prefer_web.studies import designs
from prefer_web.studies.comparisons.candidates import create_comparison, fetch_next_phrase
from prefer_web.studies.models import Answer, Candidate, Rating, Verdict
from prefer_web.studies.scores import panels
from prefer_web.studies.targets import read_marks
from tests.support.studies import add_raters, exported, rate, sit, url


@pytest.fixture
def answers(client, study, student, teacher):
    for kind in ("pre", "post"):
        sit(study, student, kind)
    designs.close_study(study)
    found = list(Answer.objects.filter(attempted=True))
    (colleague,) = add_raters(study.panel, 1)
    for answer in found:
        rate(answer, colleague, 4)
    client.force_login(teacher)
    return found


@pytest.fixture
def seat(study, teacher, answers):
    """The teacher has scored one answer of two."""
    seat = panels.seat(study.panel, teacher)
    rate(answers[0], seat, 1)
    return seat


def add_self(client, panel):
    return client.post(
        reverse("studies:rater_add", args=[panel.pk]), {"username": "teacher"}, follow=True
    )


def test_every_route_to_the_arms_waits_for_their_rating(client, study, answers, seat, tmp_path):
    refused = [client.get(url(name, study)) for name in ("results", "export")]
    refused += [client.post(url(kind, study), follow=True) for kind in ("zip", "xlsx")]
    refused.append(client.get(url("adjudicate", study, answers[0].token), follow=True))
    assert all("has 1 more to score" in page.text for page in refused)
    pages = [page.text for page in refused]
    pages += [client.get(url(name, study)).text for name in ("progress", "raters")]
    pages.append(json.dumps(json.loads(client.get(reverse("accounts:data")).getvalue())))
    participant = study.participants.get()
    secrets = [participant.code, "Dictionary", "Thesaurus", "raters disagree", "R1 gave"]
    assert not [secret for secret in secrets for page in pages if secret in page]
    with pytest.raises(InputError, match="has 1 more to score"):
        call_command("export_study", study.slug, output=tmp_path / "study.zip")
    assert not study.exports.exists() and not list(tmp_path.iterdir())


@pytest.mark.parametrize("look", ["results", "raters", "zip", "command"])
def test_their_scores_are_final_once_they_have_looked(client, study, answers, seat, look, tmp_path):
    def score(value):
        client.post(url("rate_answer", study, answers[1].token), {"score": value})
        return seat.ratings.get(answer=answers[1]).score

    assert [score(2), score(3)] == [2, 3]
    if look == "command":
        call_command("export_study", study.slug, output=tmp_path / "study.zip")
    else:
        assert client.post(url(look, study)).status_code == 200
    assert score(0) == 3
    with pytest.raises(InputError):
        rate(answers[1], seat, 0)


def test_leaving_the_raters_to_export_bars_the_way_back(client, study, answers, seat):
    client.post(reverse("studies:rater_remove", args=[seat.pk]))
    assert client.post(url("zip", study)).has_header("Content-Disposition")
    assert "cannot be a blind rater" in add_self(client, study.panel).text
    assert len(study.panel.active_raters()) == 1


def test_a_glance_at_the_results_does_not_bar_them_from_rating(client, study, answers):
    assert "at least two raters" in client.get(url("results", study)).text
    add_self(client, study.panel)
    client.post(url("rate_answer", study, answers[0].token), {"score": 2})
    assert Rating.objects.get(rater__user__username="teacher").score == 2


def test_disagreements_are_settled_before_the_export(client, study, answers):
    (second,) = add_raters(study.panel, 1)
    for answer in answers:
        rate(answer, second, 1)
    first, other = (url("adjudicate", study, answer.token) for answer in answers)
    client.get(url("results", study))
    client.post(first, {"score": 2})
    client.post(url("xlsx", study))
    assert "no longer score or settle" in client.post(other, {"score": 2}, follow=True).text
    assert other not in client.get(url("raters", study)).text
    assert [rating.answer for rating in Rating.objects.filter(rater=None)] == answers[:1]


def test_the_export_marks_scores_given_after_an_export(study, answers, tmp_path):
    call_command("export_study", study.slug, output=tmp_path / "study.zip")
    rate(answers[0], add_raters(study.panel, 1)[0], 1)
    marks = {(row["rater"], row["after_export"]) for row in exported(study)["ratings"]}
    assert marks == {("R1", 0), ("R2", 1)}


def test_a_comparison_hides_its_methods_likewise(client, study, teacher):
    comparison = create_comparison(
        teacher, title="T", methods=["pivot"], phrases=[read_marks("[big]")], pins=study.pins
    )
    workbook = reverse("studies:comparison_xlsx", args=[comparison.pk])
    client.force_login(teacher)
    assert "still being collected" in client.get(workbook, follow=True).text
    while fetch_next_phrase(comparison.pk):
        pass
    add_self(client, comparison.panel)
    page = client.get(workbook, follow=True)
    assert "has 2 more to score" in page.text and "table" not in page.context

    def score(value):
        path = reverse("studies:score_phrase", args=[comparison.pk, comparison.phrases.get().pk])
        client.post(path, {str(candidate.pk): value for candidate in Candidate.objects.all()})
        return set(Verdict.objects.values_list("score", flat=True))

    assert score(1) == {1}
    assert client.get(workbook).has_header("Content-Disposition")
    assert score(2) == {1}
