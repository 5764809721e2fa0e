"""Corrections, rewrites and the coach in a post-test. The tiny models answer in this process."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from paraphrase_engine.sentences.guard.judge import Assessment, Judge
from prefer_web.studies import designs, tasks
from prefer_web.studies.models import EXTRAS, ExtraJob, Study, ToolUse
from prefer_web.studies.participation import attempts
from prefer_web.studies.treatment import extras
from prefer_web.studies.treatment.fingerprints import note
from tests.support.corrections import MENDED
from tests.support.rewriting import SENTENCE, VERSIONS
from tests.support.studies import exported, start_post_test, url

WRONG, RIGHT = next((wrong, right) for wrong, right in MENDED.items() if wrong != right)


@pytest.fixture
def study(draft, monkeypatch):
    """Open, with no worker: a test answers each question itself."""
    monkeypatch.setattr(tasks.answer_extra, "apply_async", lambda *args, **options: None)
    draft.state = Study.State.OPEN
    draft.save()
    draft.phases.update(opens_at=timezone.now())
    draft.arms.filter(tool="link").update(extras=["corrections", "rewrites"])
    return draft


@pytest.fixture
def attempt(client, study, student):
    client.force_login(student)
    return start_post_test(study, student, "link")


def ask(client, study, tool, text, cursor=0, kind="post"):
    return client.post(url("extra", study, kind, tool, 1), {"text": text, "cursor": cursor})


def answered(client, asked):
    extras.run(ExtraJob.objects.latest("pk").pk)
    return client.post(asked.json()["watch"]).json()


def test_an_arm_s_extras_answer_and_are_recorded(client, study, attempt, tiny_rewriting):
    for tool, report in tasks.reports({}, "prw", ["corrections", "rewrites"]).items():
        note(study, tool, report, at_opening=True)
    text = f"👍🏿 Yes. {SENTENCE}"
    news = answered(client, ask(client, study, "rewrites", text, cursor=12))
    versions = re.findall(r'data-start="8" data-end="40" data-replacement="(.*?)"', news["html"])
    assert versions and set(versions) <= VERSIONS and news["watch"] is None
    news = answered(client, ask(client, study, "corrections", WRONG))
    start, end, words, source = re.search(
        r'data-start="(\d+)" data-end="(\d+)" data-replacement="(.*?)".*source="(\d+)"',
        news["html"],
    ).groups()
    assert WRONG[: int(start)] + words in RIGHT and int(end) > int(start)
    accepted = {1: [{"kind": "correction", "source": int(source), "rank": 0}]}
    attempts.save_drafts(attempt, {1: RIGHT}, accepted, revision=0, window="w", sequence=1)
    attempts.finish_attempt(attempt)
    assert not study.is_held
    designs.close_study(study)
    rewrite, check = exported(study)["lookups"]
    assert (rewrite["tool"], rewrite["phrase"], rewrite["accepted"]) == ("rewrites", SENTENCE, None)
    assert rewrite["shown"] == "|".join(versions)
    assert (check["tool"], check["accepted"]) == ("corrections", words)
    assert check["fingerprint"] == study.fingerprints.get(tool="corrections").digest


@pytest.mark.parametrize(("chance", "marked"), [(0.7, True), (0.9, False)])
def test_a_doubtful_rewrite_is_marked_as_in_the_editor(
    client, study, attempt, tiny_rewriting, monkeypatch, chance, marked
):
    monkeypatch.setattr(Judge, "assess", lambda *_: Assessment(chance))
    shown = answered(client, ask(client, study, "rewrites", SENTENCE))["html"]
    assert 'data-kind="rewrite"' in shown and ("Less sure" in shown) == marked


def test_the_coach_compares_an_answer_with_its_paragraph(client, study, attempt):
    study.arms.update(extras=["coach"])
    text = attempt.answers.first().paragraph.text
    assert "<mark" in ask(client, study, "coach", text).json()["html"]
    assert list(ToolUse.objects.values_list("extra", "phrase")) == [("coach", text)]


def test_they_are_refused_outside_the_arm_s_running_post_test(client, study, attempt):
    assert ask(client, study, "coach", WRONG).status_code == 403
    assert ask(client, study, "rewrites", WRONG, kind="pre").status_code == 403
    assert "Write your version first" in ask(client, study, "corrections", " ").text
    watch = ask(client, study, "corrections", WRONG).json()["watch"]
    Study.objects.update(aided_post_test=False)
    assert ask(client, study, "corrections", WRONG).status_code == 403
    attempts.finish_attempt(attempt)
    assert client.post(watch).status_code == 403


def test_a_question_that_no_worker_takes_counts_as_one_failure(client, study, attempt):
    watch = ask(client, study, "rewrites", SENTENCE).json()["watch"]
    assert client.post(watch).json()["watch"] == watch
    ExtraJob.objects.update(created_at=timezone.now() - timedelta(minutes=3))
    for _again in range(2):
        assert "not available" in client.post(watch).json()["message"]
    attempt.refresh_from_db()
    assert attempt.failed_lookups == 1 and not ToolUse.objects.exists()


def test_a_model_server_changes_the_fingerprints_of_the_tools_that_use_it(settings):
    before = tasks.reports({}, "prw", list(EXTRAS))
    settings.CHAT_URL, settings.CHAT_MODEL = "http://localhost:1/v1", "another"
    after = tasks.reports({}, "prw", list(EXTRAS))
    assert [tool for tool in EXTRAS if before[tool] != after[tool]] == ["corrections", "rewrites"]
