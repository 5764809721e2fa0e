from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from paraphrase_engine.errors import InputError
from paraphrase_engine.sentences.drafts.drafter import KeepDrafter
from paraphrase_engine.sentences.guard.judge import Assessment, Judge
from prefer_web.checks.marks import place_of
from prefer_web.classes.models import Classroom, Membership
from prefer_web.library.access import current_library
from prefer_web.rewrites import jobs, tasks
from prefer_web.rewrites.engine import rewriter_loader
from prefer_web.rewrites.models import RewriteJob, State
from prefer_web.rewrites.work import run_job
from prefer_web.writing.models import Essay
from tests.support.corrections import MISTAKEN
from tests.support.editor import entry, save
from tests.support.rewriting import RISKY, SENTENCE, VERSIONS


@pytest.fixture
def essay(student, client, monkeypatch):
    monkeypatch.setattr("prefer_web.rewrites.models.ABANDONED_AFTER", timedelta(hours=1))
    monkeypatch.setattr(jobs, "WORKER_SILENCE", timedelta(hours=1))
    client.force_login(student)
    return Essay.objects.create(owner=student)


def start(client, essay, text=SENTENCE, cursor=0):
    return client.post(reverse("rewrites:start", args=[essay.pk]), {"text": text, "cursor": cursor})


def answer(client, essay, text=SENTENCE):
    urls = start(client, essay, text).json()["urls"]
    run_job(RewriteJob.objects.latest("pk").pk)
    return client.post(urls["watch"]).json()


def join(student, teacher, **rules):
    classroom = Classroom.objects.create(teacher=teacher, name="A", **rules)
    Membership.objects.create(classroom=classroom, student=student)


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        ("One is h|ere. Two is there.", "One is here."),
        ("One is here.| Two is there.", "One is here."),
        ("One is here. |Two is there.", "Two is there."),
        ("One is here. Two is there.  |", "Two is there."),
        ("One is here.\n|   Two is there.", "Two is there."),
        ("𠮷 Dr. Ito is here|\nTwo", "𠮷 Dr. Ito is here"),
        ("|" + "wonderful " * 70 + "end. Next.", "wonderful " * 70 + "end."),
    ],
)
def test_the_sentence_at_the_cursor(text, sentence):
    written = text.replace("|", "")
    assert jobs.sentence_at(written, text.index("|")).of(written) == sentence


@pytest.mark.parametrize(("text", "cursor"), [("", 0), ("One.\n\nTwo.", 5)])
def test_a_blank_line_has_no_sentence(text, cursor):
    with pytest.raises(InputError, match="Click in a sentence"):
        jobs.sentence_at(text, cursor)


def test_versions_arrive_marked_and_trying_again_does_not_repeat_them(
    client, essay, tiny_rewriting
):
    reply = answer(client, essay)
    assert reply["finished"]
    assert {each["text"] for each in reply["versions"]} == VERSIONS
    shown = "".join(each["html"] for each in reply["versions"])
    assert "helps → assists" in shown and '<del lang="en">The big</del>' in shown
    assert not {each["text"] for each in answer(client, essay)["versions"]} & VERSIONS


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (RISKY, "No new version was good enough"),
        ("very " * 400, "more than 80 words"),
        ("Los niños juegan en el parque.", "not look like English"),
    ],
)
def test_no_version_comes_with_a_reason(client, essay, tiny_rewriting, text, message):
    reply = answer(client, essay, text)
    assert (reply["finished"], reply["versions"]) == (True, [])
    assert message in reply["message"]


def test_a_doubtful_version_comes_alone_and_marked(client, essay, tiny_rewriting, monkeypatch):
    monkeypatch.setattr(Judge, "assess", lambda *_: Assessment(0.7))
    (version,) = answer(client, essay)["versions"]
    assert "Less sure" in version["html"]


def test_the_style_reaches_the_drafter(client, essay, tiny_rewriting, monkeypatch):
    briefs, url = [], reverse("rewrites:start", args=[essay.pk])
    monkeypatch.setattr(KeepDrafter, "rounds", lambda _, brief, wanted: briefs.append(brief) or [])
    started = client.post(url, {"text": SENTENCE, "cursor": 0, "style": "simpler"}).json()
    run_job(started["source"])
    assert [brief.style for brief in briefs] == ["simpler"]
    assert "No simpler version" in client.post(started["urls"]["watch"]).json()["message"]
    assert client.post(url, {"text": SENTENCE, "cursor": 0, "style": "poem"}).status_code == 400


def test_without_answers_an_ignored_mark_no_longer_blocks_its_sentence(
    client, essay, student, teacher, tiny_rewriting
):
    join(student, teacher, checking="marks")
    assert "Correct it yourself" in answer(client, essay, MISTAKEN)["message"]
    for mend in rewriter_loader().load().corrector.check_text(MISTAKEN, current_library()):
        essay.ignored.create(place=place_of(mend, MISTAKEN))
    reply = answer(client, essay, MISTAKEN)
    assert RewriteJob.objects.latest("pk").state == State.DONE
    assert not any(version["corrections"] for version in reply["versions"])


def test_a_class_protects_its_terms(client, essay, student, teacher, tiny_rewriting):
    join(student, teacher, protected_terms="big dog")
    assert answer(client, essay)["versions"] == []


def test_a_class_can_turn_rewriting_off(client, essay, student, teacher):
    urls = start(client, essay).json()["urls"]
    assert b"Rewrite this sentence" in client.get(essay.get_absolute_url()).content
    join(student, teacher, rewriting=False)
    assert b"Rewrite this sentence" not in client.get(essay.get_absolute_url()).content
    for response in (start(client, essay), client.post(urls["watch"])):
        assert response.status_code == 403
        assert "turned rewriting off" in response.json()["message"]


def test_an_outsider_gets_404(client, essay, outsider):
    urls = start(client, essay).json()["urls"]
    client.force_login(outsider)
    responses = [start(client, essay), *map(client.post, urls.values())]
    assert [response.status_code for response in responses] == [404] * 3


def test_one_person_holds_one_place_and_asks_ten_times_a_minute(client, essay, outsider):
    for _ in range(jobs.MOST_PER_MINUTE):
        assert start(client, essay).status_code == 200
    assert "Wait a minute" in start(client, essay).json()["message"]
    theirs = jobs.start_job(outsider, Essay.objects.create(owner=outsider), SENTENCE)
    assert jobs.describe(theirs) == "Waiting for your turn. People before you: 1"


@pytest.mark.parametrize("how", ["cancelled", "abandoned"])
def test_work_that_nobody_waits_for_is_not_done(client, essay, tiny_rewriting, how):
    urls = start(client, essay).json()["urls"]
    if how == "cancelled":
        client.post(urls["cancel"])
    else:
        RewriteJob.objects.update(watched_at=timezone.now() - timedelta(days=1))
    run_job(RewriteJob.objects.get().pk)
    assert RewriteJob.objects.values_list("state", "versions").get() == (State.CANCELLED, [])


@pytest.mark.parametrize("state", [State.WAITING, State.WORKING])
def test_a_missing_or_killed_worker_is_reported(client, essay, state):
    urls = start(client, essay).json()["urls"]
    waiting = client.post(urls["watch"]).json()
    assert not waiting["finished"] and waiting["pause"] > 1000
    RewriteJob.objects.update(state=state, created_at=timezone.now() - timedelta(days=1))
    reply = client.post(urls["watch"]).json()
    assert reply["finished"]
    assert "not available" in reply["message"]


def test_only_applied_rewrites_are_kept(client, essay):
    first, second = (start(client, essay).json()["source"] for _ in range(2))
    long_ago = timezone.now() - timedelta(days=1)
    RewriteJob.objects.update(versions=[{"text": "New."}], created_at=long_ago)
    used = [entry("New.", "Old.", "New.", kind="rewrite", source=each) for each in (first, second)]
    save(client, essay, "New.", accepted=used)
    save(client, essay, "New.", accepted=used[:1], sequence=2)
    tasks.forget_unapplied()
    assert list(essay.rewrites.values_list("pk", "applied_rank")) == [(first, 0)]


def test_running_out_of_time_is_not_blamed_on_the_meaning(
    client, essay, tiny_rewriting, monkeypatch
):
    monkeypatch.setattr("prefer_web.rewrites.work.MOST_SECONDS", 0)
    assert "took too long" in answer(client, essay)["message"]


def test_a_blocked_word_is_in_no_version(client, essay, tiny_rewriting, admin):
    office = Client()
    office.force_login(admin)
    office.post(reverse("library:blocked"), {"phrases": "huge\nlots of"})
    shown = {each["text"] for each in answer(client, essay)["versions"]}
    assert shown == {"Plenty of children are supported by this large dog."}


def test_a_model_that_cannot_be_loaded_is_explained(client, essay, settings, tmp_path):
    settings.BACKBONE_MODEL = str(tmp_path)
    assert "Rewriting is not ready" in answer(client, essay)["message"]
