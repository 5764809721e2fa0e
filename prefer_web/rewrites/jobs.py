"""The page's side of a rewrite: asking for one, and watching it."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from kombu.exceptions import OperationalError

from paraphrase_engine.english.sentences import sentence_around
from paraphrase_engine.english.spans import Span
from paraphrase_engine.errors import InputError
from paraphrase_engine.sentences.briefs import Style
from prefer_web.accounts.models import User
from prefer_web.rewrites import tasks
from prefer_web.rewrites.models import RewriteJob, State
from prefer_web.writing import storage
from prefer_web.writing.accepted import copy_ranks
from prefer_web.writing.models import Essay

MOST_PER_MINUTE = 10
WORKER_SILENCE = timedelta(seconds=20)
# About what a job comes to store, with three versions and their pieces.
BYTES_PER_CHARACTER = 30


def sentence_at(text: str, cursor: int) -> Span:
    """The sentence that the cursor is in or, between sentences, the one it follows."""
    line_start = text.rfind("\n", 0, cursor) + 1
    typed = len(text[line_start:cursor].rstrip())
    if not text[cursor : cursor + 1].strip() and typed:
        cursor = line_start + typed - 1
    elif not typed:
        cursor = len(text) - len(text[cursor:].lstrip(" \t"))
    if not text[cursor : cursor + 1].strip():
        raise InputError(_("Click in a sentence first."))
    span = Span(cursor, cursor + 1)
    # This cuts a long sentence short, and half of one must not be rewritten. So let it grow.
    for _step in range(4):
        span = sentence_around(text, span)
    return span


def start_job(user: User, essay: Essay, sentence: str, style: Style = Style.SAME) -> RewriteJob:
    """Takes the place of the user's last request, so nobody holds two places in the queue."""
    storage.claim(user.pk, storage.ROW_BYTES + BYTES_PER_CHARACTER * len(sentence))
    now = timezone.now()
    with transaction.atomic():
        User.objects.select_for_update().get(pk=user.pk)
        if (
            user.rewrites.filter(created_at__gt=now - timedelta(minutes=1)).count()
            >= MOST_PER_MINUTE
        ):
            raise InputError(_("You have asked for many rewrites. Wait a minute, then try again."))
        user.rewrites.unfinished().update(state=State.CANCELLED)
        job = RewriteJob.objects.create(user=user, essay=essay, sentence=sentence, style=style)
    try:
        tasks.rewrite.apply_async([job.pk], retry=False)
    except OperationalError:
        _give_up(job)
    return job


def note_use(essay: Essay, chosen: dict[int, int]) -> None:
    copy_ranks(chosen, RewriteJob.objects.filter(essay=essay), "applied_rank", offers="versions")


def _give_up(job: RewriteJob) -> None:
    message = _("Rewriting is not available right now. You can go on writing, and try again later.")
    RewriteJob.objects.unfinished().filter(pk=job.pk).update(state=State.FAILED, message=message)
    job.refresh_from_db()


def watch(job: RewriteJob) -> None:
    """Note that someone still waits for the job, and fail it if no worker is alive to do it."""
    now = timezone.now()
    if now - job.watched_at > timedelta(seconds=1):
        RewriteJob.objects.filter(pk=job.pk).update(watched_at=now)
    if now - job.created_at > WORKER_SILENCE:
        alive = RewriteJob.objects.filter(worked_at__gt=now - WORKER_SILENCE)
        if not (alive if job.state == State.WAITING else alive.filter(pk=job.pk)).exists():
            _give_up(job)


def describe(job: RewriteJob) -> str:
    if job.message:
        return job.message
    if job.state == State.WAITING:
        if ahead := RewriteJob.objects.wanted().filter(pk__lt=job.pk).count():
            return _("Waiting for your turn. People before you: %d") % ahead
        return _("Rewriting…")
    if job.state == State.WORKING:
        return _("Looking for more…") if job.versions else _("Rewriting…")
    if len(job.versions) == 1 and job.versions[0].get("corrections"):
        return _("No other version was good enough to show. You can use the correction.")
    if job.versions:
        return _("Read a version before you use it. Does it say what you mean?")
    if job.state == State.CANCELLED:
        return _("The rewrite was stopped.")
    if job.style == Style.SIMPLER:
        return _("No simpler version was good enough to show. Your sentence may be simple already.")
    return _("No new version was good enough to show. Try again, or keep your own sentence.")
