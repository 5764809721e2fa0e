"""Builds on real workers. A download that stalls halfway holds a build still."""

import threading
from datetime import timedelta

import psutil
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.utils import timezone

from benchmarks.services import wait_until
from paraphrase_engine.library.builds.request import Download, Request
from paraphrase_engine.library.corpus import claims, shards
from prefer_web.library import jobs, tasks
from prefer_web.library.models import Job, State
from tests.support.builds import shared_store
from tests.support.file_server import serving
from tests.support.library import add_source
from tests.support.workers import running_worker

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def store():
    with shared_store() as store:
        add_source(store, "ours", paraphrases={"big": {"old": 0.5}})
        yield store


@pytest.fixture
def worker(store):
    with running_worker("library") as worker:
        yield worker


@pytest.fixture
def stalled():
    """A request for a new version of "ours", and the event that lets its download end."""
    release = threading.Event()
    with serving(b"big,new\n" * 10, release) as address:
        yield Request("ours", download=Download(f"{address}/list.csv", 80)), release


def wait_for(job, **fields):
    return wait_until(Job.objects.filter(pk=job.pk, **fields).first)


def served(store):
    return list(store.open(["ours"]).paraphrases("big"))


def fall_silent(job):
    Job.objects.filter(pk=job.pk).update(touched_at=timezone.now() - 2 * jobs.STALE_AFTER)


def test_a_job_queued_in_a_transaction_is_sent_on_commit_and_runs_once(store, worker, stalled):
    request, release = stalled
    with transaction.atomic():
        job = jobs.submit(request)
    wait_for(job, stage="Downloading")
    # As when Redis delivers a long job's message again: to another worker, and to the same one.
    jobs.run(job.pk)
    tasks.build_source.delay(job.pk)
    following = jobs.submit(Request("next"), [SimpleUploadedFile("list.csv", b"big,huge\n")])
    release.set()
    wait_for(following, state=State.READY)
    assert wait_for(job, state=State.DONE).attempts == 1
    assert len(store.manifest().entry("ours").versions) == 2
    assert served(store) == ["new"]


def test_a_killed_worker_leaves_the_old_version_and_the_job_restarts(store, worker, stalled):
    request, release = stalled
    job = jobs.submit(request)
    wait_for(job, stage="Downloading")
    [builder] = psutil.Process(worker.pid).children()
    worker.kill()
    wait_until(lambda: not builder.is_running() or builder.status() == psutil.STATUS_ZOMBIE)
    assert served(store) == ["old"]
    jobs.recover()
    assert Job.objects.get().state == State.RUNNING
    fall_silent(job)
    jobs.recover()
    release.set()
    with running_worker("library"):
        assert wait_for(job, state=State.DONE).attempts == 2
        wait_until(lambda: not list(store.root.glob("work/*")))
    assert served(store) == ["new"]


def test_a_build_that_keeps_dying_fails_visibly(store, worker, stalled):
    job = jobs.submit(stalled[0])
    for attempt in range(1, jobs.MAX_ATTEMPTS + 1):
        wait_for(job, attempts=attempt, state=State.RUNNING)
        wait_until(psutil.Process(worker.pid).children)[0].kill()
    assert "interrupted 3 times" in wait_for(job, state=State.FAILED).error
    assert served(store) == ["old"]
    assert not list(store.root.glob("work/*"))


def test_cancel_stops_the_build_and_retry_finishes_it(store, worker, stalled):
    request, release = stalled
    job = jobs.submit(request)
    wait_for(job, stage="Downloading")
    jobs.cancel(job)
    wait_until(lambda: not list(store.root.glob("work/*")))
    assert psutil.Process(worker.pid).children() == []
    assert served(store) == ["old"]
    release.set()
    jobs.retry(Job.objects.get())
    wait_for(job, state=State.DONE)
    assert served(store) == ["new"]


def test_idle_workers_take_a_builds_shards(store, worker, monkeypatch):
    job = Job.objects.create(request={}, state=State.RUNNING, claim="1" * 32)
    monkeypatch.setattr(shards, "SHARD_PAIRS", 2)
    with store.workspace() as folder:
        shards.write_shards(folder, [("big", "grande", [(0, 0)])] * 4, "es", 5)
        assert len(claims.unfinished(folder)) == 2
        tasks.build_shard.delay(job.claim, folder.name)
        wait_until(lambda: not claims.unfinished(folder))


def test_a_corpus_of_several_shards_calls_for_help_and_ends_without_it(store, monkeypatch):
    sent = []
    monkeypatch.setattr(jobs, "_send", lambda task, *args: sent.append(task))
    rows = b"big house\tcasa grande\t0-1 1-0\nthe large house\tla casa grande\t0-0 1-2 2-1\n"
    job = jobs.submit(Request("ours"), [SimpleUploadedFile("pairs", rows * shards.SHARD_PAIRS)])
    Job.objects.update(approved=True)
    jobs.run(job.pk)
    assert sent == ["build_source", "build_shard"]
    assert served(store) == ["large"]
    assert not job.upload_dir.exists()


def test_recovery_gives_up_after_the_last_attempt_and_resends_lost_messages(store, worker):
    dead = Job.objects.create(request={}, state=State.RUNNING, claim="1" * 32, attempts=3)
    with transaction.atomic():
        lost = jobs.submit(Request("lost"), [SimpleUploadedFile("list.csv", b"big,huge\n")])
        transaction.set_rollback(True)
    lost.save()
    fall_silent(dead)
    fall_silent(lost)
    tasks.recover_jobs()
    assert "interrupted 3 times" in wait_for(dead, state=State.FAILED).error
    assert wait_for(lost, state=State.READY).preview["rows"] == [["big", "huge", "1"]]

    Job.objects.update(touched_at=timezone.now() - jobs.KEPT_FOR - timedelta(hours=1))
    tasks.build_tidy_up()
    assert not Job.objects.exists()
    assert not lost.upload_dir.exists()
