"""A job's life. Each step is a conditional UPDATE, so repeated or late messages do no harm."""

import shutil
import time
import uuid
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.db import DatabaseError, InterfaceError, connection, transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from kombu.exceptions import OperationalError as BrokerError

from paraphrase_engine.errors import InputError
from paraphrase_engine.library.builds import runner
from paraphrase_engine.library.builds.catalogue import EXAMPLES
from paraphrase_engine.library.builds.request import DownloadFailed, Request
from prefer_web import celery_app
from prefer_web.library.access import library_store
from prefer_web.library.models import ACTIVE, CLAIMED, RESTING, Job, State, uploads_dir

MAX_ATTEMPTS = 3
HEARTBEAT_SECONDS = 1
STALE_AFTER = timedelta(seconds=45)
KEPT_FOR = timedelta(days=3)
# After each failed download of an unattended job. The last one repeats.
RETRY_AFTER = [timedelta(minutes=5), timedelta(hours=1), timedelta(hours=6), timedelta(days=1)]


def _send(task: str, *args: Any) -> None:
    """On commit. If the broker is away, `recover` sends the job again."""

    def send() -> None:
        with suppress(BrokerError):
            celery_app.send_task(f"prefer_web.library.tasks.{task}", args, ignore_result=True)

    transaction.on_commit(send)


def _update(rows: QuerySet[Job], **changes: Any) -> bool:
    return bool(rows.update(touched_at=timezone.now(), **changes))


def _queue(job_id: int, rows: QuerySet[Job], **changes: Any) -> None:
    fresh = {"state": State.QUEUED, "claim": None, "stage": "", "done": 0, "error": ""}
    if _update(rows.filter(pk=job_id), **fresh, **changes):
        _send("build_source", job_id)


def submit(
    request: Request, uploads: Sequence[UploadedFile] = (), *, unattended: bool = False
) -> Job:
    """Uploads get a preview first. Anything else is built at once."""
    job = Job(approved=not uploads, unattended=unattended)
    names = []
    try:
        for number, upload in enumerate(uploads):
            # A folder each, because two files may share a name.
            names.append(f"{number}/{str(upload.name)[-60:]}")
            (job.upload_dir / str(number)).mkdir(parents=True)
            with (job.upload_dir / names[-1]).open("wb") as file:
                file.writelines(upload.chunks())
    except OSError as error:
        shutil.rmtree(job.upload_dir, ignore_errors=True)
        raise InputError(_("The files could not be saved: %s.") % error.strerror) from error
    job.request = asdict(replace(request, files=tuple(names)))
    job.save()
    _send("build_source", job.pk)
    return job


@transaction.atomic
def install(request: Request, *, unattended: bool = False) -> Job:
    """A source of the catalogue. One that is already on its way is hurried, and not repeated."""
    same = Job.objects.filter(request__name=request.name, request__files=[])
    if job := same.exclude(state=State.DONE).first():
        retry(job)
    return job or submit(request, unattended=unattended)


def fetch_examples() -> None:
    """Queue the example sources that this library has never had, nor declined."""
    known = library_store().manifest().last_versions
    for request in EXAMPLES:
        its_jobs = Job.objects.filter(request__name=request.name, unattended=True)
        if not settings.DOWNLOAD_EXAMPLES:
            its_jobs.filter(state=State.POSTPONED).delete()
        elif request.name not in known:
            install(request, unattended=True)


def approve(job: Job) -> None:
    _queue(job.pk, Job.objects.filter(state=State.READY), approved=True, attempts=0)


def retry(job: Job, **options: Any) -> None:
    """Start over. With other options, uploads get a new preview first."""
    request = job.request | options
    approved = job.approved and (request == job.request or not request["files"])
    resting = Job.objects.filter(state__in=RESTING)
    _queue(job.pk, resting, request=request, approved=approved, attempts=0)


def cancel(job: Job) -> None:
    rows = Job.objects.filter(pk=job.pk, state__in=[State.QUEUED, State.RUNNING, State.POSTPONED])
    if _update(rows, state=State.CANCELLED, claim=None) and job.unattended:
        library_store().decline(job.request["name"])


def discard(job: Job) -> None:
    deleted, _kinds = Job.objects.filter(pk=job.pk).exclude(state__in=ACTIVE).delete()
    if deleted:
        shutil.rmtree(job.upload_dir, ignore_errors=True)


def _each_second(still_wanted: Callable[[str, float], bool]) -> Callable[[str, float], None]:
    """A progress function that stops the work once it is no longer wanted."""
    last = 0.0

    def progress(stage: str, done: float) -> None:
        nonlocal last
        if time.monotonic() - last >= HEARTBEAT_SECONDS:
            last = time.monotonic()
            try:
                if not still_wanted(stage, done):
                    raise runner.Stopped
            except (DatabaseError, InterfaceError):
                # A database restart should not cost a long build. The next beat reconnects.
                connection.close()

    return progress


def _work(job: Job, held: QuerySet[Job]) -> None:
    heartbeat = _each_second(lambda stage, done: _update(held, stage=stage, done=done))
    request = job.located_request()
    if not job.approved:
        _update(held, preview=runner.preview(request, heartbeat), state=State.READY, claim=None)
        return
    store = library_store()
    # An admin with no connection may have added its files by hand meanwhile.
    if job.unattended and request.name in store.manifest().sources:
        _update(held, state=State.DONE, claim=None)
        return
    with store.workspace() as folder:
        file = runner.build(
            request, folder, heartbeat, lambda: _send("build_shard", str(job.claim), folder.name)
        )
        if _update(held, state=State.PUBLISHING):
            store.publish(request.name, file, enable=job.unattended)
            _update(held, state=State.DONE, claim=None)
            shutil.rmtree(job.upload_dir, ignore_errors=True)


def run(job_id: int) -> None:
    claim = uuid.uuid4()
    waiting = Job.objects.filter(pk=job_id, state=State.QUEUED)
    now = timezone.now()
    _update(waiting, state=State.RUNNING, claim=claim, attempts=F("attempts") + 1, started_at=now)
    held = Job.objects.filter(pk=job_id, claim=claim)
    if job := held.first():
        try:
            _work(job, held)
        except runner.Stopped:
            pass
        except runner.BuildDied:
            _restart_or_fail(job, held)
        except (InputError, OSError) as error:
            if job.unattended and isinstance(error, DownloadFailed):
                _postpone(job, held, str(error))
            else:
                _update(held, state=State.FAILED, claim=None, error=str(error))


def _postpone(job: Job, held: QuerySet[Job], cause: str) -> None:
    failures = min(job.failed_downloads + 1, len(RETRY_AFTER))
    later = {"failed_downloads": failures, "retry_at": timezone.now() + RETRY_AFTER[failures - 1]}
    _update(held, state=State.POSTPONED, claim=None, error=cause, attempts=0, **later)


def help_build(claim: str, workspace: str) -> None:
    """Do one shard. Each helper calls the next as it starts, so every idle worker joins in, and
    yet no more than one such message stands in front of other jobs."""
    held = Job.objects.filter(claim=claim)
    folder = library_store().workspace_path(workspace)
    if held.exists() and runner.has_free_shard(folder):
        _send("build_shard", claim, workspace)
        runner.help_with(folder, _each_second(lambda stage, done: held.exists()))
        library_store().sweep()


def _restart_or_fail(job: Job, rows: QuerySet[Job]) -> None:
    if job.attempts < MAX_ATTEMPTS:
        _queue(job.pk, rows)
    else:
        error = _("The build was interrupted %d times. The machine may be short of memory.")
        _update(rows.filter(pk=job.pk), state=State.FAILED, claim=None, error=error % job.attempts)


def recover() -> None:
    """Restart jobs whose worker died, and send again those whose message may be lost."""
    due = Job.objects.filter(state=State.POSTPONED, retry_at__lte=timezone.now())
    for job in due:
        _queue(job.pk, due)
    silent = Job.objects.filter(touched_at__lt=timezone.now() - STALE_AFTER)
    for job in silent.filter(state__in=ACTIVE):
        if job.state in CLAIMED:
            _restart_or_fail(job, silent.filter(claim=job.claim))
        else:
            _queue(job.pk, silent.filter(state=State.QUEUED))


def tidy() -> None:
    """Delete old jobs with their uploads, and what killed processes left behind."""
    for job in Job.objects.filter(touched_at__lt=timezone.now() - KEPT_FOR).exclude(
        state=State.POSTPONED
    ):
        discard(job)
    wanted = {job.upload_dir for job in Job.objects.exclude(state=State.DONE).only("upload")}
    for folder in set(uploads_dir().glob("*")) - wanted:
        # A folder with no job may be an upload that is being saved right now.
        with suppress(FileNotFoundError):
            if time.time() - folder.stat().st_mtime > 3600:
                shutil.rmtree(folder)
    library_store().sweep()
