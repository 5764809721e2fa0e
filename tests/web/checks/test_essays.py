import json
from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from paraphrase_engine.corrections.corrector import Corrector
from paraphrase_engine.inference.loader import Stage, Status
from prefer_web.accounts.personal_data import delete_account
from prefer_web.checks import lanes, tasks, work
from prefer_web.checks.models import MOST_TRIES, CheckJob, Ignored, Pass, Sentence
from prefer_web.rewrites import jobs
from prefer_web.rewrites.engine import rewriter_loader
from prefer_web.writing import storage
from tests.support.checks import Page
from tests.support.corrections import MISTAKEN
from tests.support.people import add_students

MISSPELT = "We like teh problem."
TEXT = f"👍🏿 Hello.\n\n{MISTAKEN} We discuss about the problem."


def long_essay(sentences):
    return " ".join(
        f"It is the big problem number {n} that we find here." for n in range(sentences)
    )


@pytest.fixture
def asked(monkeypatch):
    """Each call's pass and sentences."""
    calls, check = [], Corrector.check

    def noted(self, sentences, *args, **kwargs):
        calls.append((Pass.FULL if self.redrafter else Pass.QUICK, list(sentences)))
        return check(self, sentences, *args, **kwargs)

    monkeypatch.setattr(Corrector, "check", noted)
    return calls


def test_quick_marks_come_first_and_the_backbones_replace_them(checked, queues):
    assert checked.submit(TEXT) == "reading"
    queues.deliver(Pass.QUICK)
    assert (checked.watch(), checked.underlined) == ("rereading", ["childrens"])
    queues.deliver(Pass.FULL)
    assert (checked.watch(), checked.news["pause"]) == ("done", None)
    assert checked.underlined == ["help", "childrens", "discuss about"]
    mark = checked.marks[-1][1]
    assert (mark["replacement"], mark["mistakes"]) == ("discuss", ["preposition"])
    assert '<i lang="en">about</i>' in mark["reasons"]
    checked.watch()
    assert checked.news["results"] == []


def test_only_changed_sentences_are_checked_again_and_old_ones_are_forgotten(
    checked, queues, asked
):
    checked.submit(TEXT)
    queues.deliver_all()
    asked.clear()
    checked.submit(f"{MISSPELT} {MISTAKEN} {MISSPELT}")
    assert checked.underlined == ["help", "childrens"]
    queues.deliver_all()
    assert asked == [(Pass.QUICK, [MISSPELT]), (Pass.FULL, [MISSPELT])]
    assert {each.text for each in Sentence.objects.all()} == {MISSPELT, MISTAKEN}


def test_a_class_shares_one_message_and_every_check_is_finished(queues, classroom):
    pages = [Page(Client(), each.essays.create()) for each in add_students(classroom, 30)]
    for page in pages:
        page.submit(MISTAKEN)
    assert [len(queues.waiting[name]) for name in Pass] == [1, 1]
    queues.deliver_all()
    assert {(page.watch(), *page.underlined) for page in pages} == {("done", "help", "childrens")}


def test_a_long_essay_takes_turns_with_a_short_one(checked, queues, outsider):
    checked.submit(long_essay(40))
    short = Page(Client(), outsider.essays.create())
    short.submit(MISTAKEN)
    for name in Pass:
        queues.deliver(name, 2)
    assert (short.watch(), checked.watch()) == ("done", "reading")


def test_a_waiting_rewrite_makes_the_backbones_turns_short(checked, queues, asked, student):
    checked.submit(long_essay(40))
    queues.deliver(Pass.FULL, 1)
    student.rewrites.create(essay=checked.essay, sentence=MISTAKEN)
    queues.deliver(Pass.FULL, 1)
    alone, before_a_rewrite = (len("".join(sentences)) for _, sentences in asked)
    assert before_a_rewrite <= work.HELPING_BEFORE_A_REWRITE < alone <= work.FULL_HELPING


def test_a_rewrite_does_not_give_up_behind_a_slow_turn(checked, queues, student, monkeypatch):
    monkeypatch.setattr(work, "CHECK_SECONDS", 0)
    checked.submit(MISTAKEN)
    job = student.rewrites.create(essay=checked.essay, sentence=MISTAKEN)
    job.created_at -= timedelta(minutes=5)
    queues.deliver(Pass.FULL)
    jobs.watch(job)
    assert job.state == "waiting"


def test_a_lost_message_is_sent_again_and_a_repeated_one_runs_once(checked, queues, monkeypatch):
    checked.submit(long_essay(20))
    queues.waiting[Pass.QUICK].clear()
    monkeypatch.setattr(lanes, "RESEND_AFTER", timedelta(0))
    checked.watch()
    checked.watch()
    queues.deliver(Pass.QUICK, 2)
    assert list(queues.waiting[Pass.QUICK]) == [1]
    queues.deliver(Pass.QUICK)
    assert checked.watch() == "rereading"


def test_a_check_that_nobody_watches_pauses_and_is_later_forgotten(checked, queues):
    checked.submit(MISTAKEN)
    long_ago = timezone.now() - timedelta(hours=2)
    CheckJob.objects.update(watched_at=long_ago)
    queues.deliver_all()
    assert checked.watch() == "reading"
    queues.deliver_all()
    assert checked.watch() == "done"
    tasks.forget_unwatched()
    assert Sentence.objects.exists()
    CheckJob.objects.update(watched_at=long_ago)
    tasks.forget_unwatched()
    assert not Sentence.objects.exists()


def test_a_sentence_that_breaks_a_pass_takes_no_other_with_it(checked, queues, monkeypatch):
    check = Corrector.check

    def fragile(self, sentences, *args, **kwargs):
        if self.redrafter and MISSPELT in sentences:
            raise ValueError
        return check(self, sentences, *args, **kwargs)

    monkeypatch.setattr(Corrector, "check", fragile)
    checked.submit(f"{MISSPELT} {MISTAKEN}")
    for _ in range(MOST_TRIES):
        with pytest.raises(ValueError):
            queues.deliver_all()
        checked.watch()
    queues.deliver_all()
    assert (checked.watch(), checked.underlined) == ("partly", ["teh", "help", "childrens"])


@pytest.mark.parametrize(
    ("stage", "progress"),
    [
        (Stage.DOWNLOADING, "quick-so-far"),
        (Stage.DOWNLOADED, "quick-only"),
        (Stage.FAILED, "quick-only"),
    ],
)
def test_the_page_is_told_when_only_the_quick_pass_ran(
    checked, queues, monkeypatch, stage, progress
):
    monkeypatch.setattr(rewriter_loader(), "status", Status(stage))
    checked.submit(MISTAKEN)
    queues.deliver_all()
    assert (checked.watch(), checked.underlined) == (progress, ["childrens"])


def test_the_page_is_told_when_no_worker_answers(checked, queues, monkeypatch):
    checked.submit(MISTAKEN)
    monkeypatch.setattr(lanes, "WORKER_SILENCE", timedelta(0))
    assert checked.watch() == "unavailable"
    queues.deliver(Pass.QUICK)
    assert checked.watch() == "quick-only"


def test_a_window_learns_that_another_has_sent_a_newer_text(checked):
    checked.submit(MISTAKEN)
    Page(Client(), checked.essay).submit(MISSPELT)
    checked.watch()
    assert checked.news == {"outdated": True}


def test_protected_terms_reach_both_passes_and_start_a_new_check(checked, queues, classroom):
    checked.submit(MISTAKEN)
    queues.deliver_all()
    classroom.protected_terms = "childrens"
    classroom.save()
    checked.submit(MISTAKEN)
    queues.deliver(Pass.QUICK)
    assert (checked.watch(), checked.underlined) == ("rereading", [])
    queues.deliver(Pass.FULL)
    assert (checked.watch(), checked.underlined) == ("done", ["help"])


def test_what_is_ignored_outlasts_the_check_until_it_is_asked_back(checked, queues, client):
    checked.submit(MISTAKEN)
    queues.deliver_all()
    checked.watch()
    for _ in range(2):
        client.post(checked.url("ignore"), {"place": checked.marks[0][1]["place"]})
    CheckJob.objects.all().delete()
    checked.submit(MISTAKEN)
    assert checked.news["ignored"] == ["dog [help] many"]
    client.post(checked.url("forget_ignored"))
    checked.submit(MISTAKEN)
    assert checked.news["ignored"] == []


def test_checks_count_as_storage_are_downloaded_and_go_with_the_account(checked, queues, client):
    student = checked.essay.owner
    checked.submit(MISTAKEN)
    queues.deliver_all()
    client.post(checked.url("ignore"), {"place": "[teh]"})
    sizes = storage.count(student.pk)
    assert sizes[storage.shelves[Sentence]] > sizes[storage.shelves[Ignored]] > 0
    data = json.loads(client.get(reverse("accounts:data")).getvalue())
    assert data["checked_sentences"][0]["marks"][0]["replacement"] == "helps"
    assert data["ignored_underlines"][0]["place"] == "[teh]"
    delete_account(student)
    assert not (Sentence.objects.exists() or Ignored.objects.exists())


@pytest.mark.parametrize(
    ("text", "message"), [("a" * 100_001, "The limit is"), (long_essay(1800), "storage is full")],
    ids=["too long", "no room"],
)  # fmt: skip
def test_a_text_that_does_not_fit_is_refused(checked, settings, text, message):
    settings.STORAGE_MB = 1
    checked.submit(text)
    assert message in checked.news["message"]
    assert not Sentence.objects.exists()
