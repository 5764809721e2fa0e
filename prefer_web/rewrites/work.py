"""The worker's side of a rewrite."""

import time
from dataclasses import asdict, replace
from functools import partial
from typing import TYPE_CHECKING, Any

from django.utils import timezone
from django.utils.translation import gettext as _

from paraphrase_engine.errors import InputError
from paraphrase_engine.inference.loader import Stage
from paraphrase_engine.sentences.briefs import Style
from paraphrase_engine.sentences.limits import check_sentence
from prefer_web.library.access import current_library
from prefer_web.rewrites.cores import spare_cores
from prefer_web.rewrites.engine import rewriter_loader
from prefer_web.rewrites.hooks import is_ignored
from prefer_web.rewrites.models import CORRECT_IT_FIRST, RewriteJob, State
from prefer_web.writing.help import help_for

if TYPE_CHECKING:
    from paraphrase_engine.sentences.rewriter import Rewriter

CHECK_SECONDS = 0.5
MOST_SECONDS = 90


def _report(job: RewriteJob, **fields: Any) -> bool:
    """Save progress, unless the job was cancelled or abandoned. Returns whether it was saved."""
    still_wanted = RewriteJob.objects.wanted().filter(pk=job.pk)
    return bool(still_wanted.update(worked_at=timezone.now(), **fields))


def _wait_for_rewriter(job: RewriteJob) -> "Rewriter | None":
    """None if the job stops being wanted first."""
    loader = rewriter_loader()
    loader.retry()
    while (rewriter := loader.wait(CHECK_SECONDS)) is None:
        status = loader.status
        if status.stage is Stage.DOWNLOADING:
            message = _(
                "Rewriting needs a model that is still downloading (%d%%). Try again later."
            )
            raise InputError(message % status.percent)
        if status.stage is Stage.FAILED:
            raise InputError(_("Rewriting is not ready. Try again later, or tell your teacher."))
        if not _report(job, message=_("Getting ready. The first rewrite takes longer.")):
            return None
    return rewriter


def _rewrite(job: RewriteJob) -> bool:
    check_sentence(job.sentence)
    if (rewriter := _wait_for_rewriter(job)) is None:
        return False
    allowed = help_for(job.user, job.essay)
    if not allowed.corrections:
        rewriter = replace(rewriter, corrector=None)
    cores = spare_cores()
    cores.adjust()
    started = checked = time.monotonic()
    watched = _report(job, message="")

    def wanted() -> bool:
        nonlocal checked, watched
        cores.adjust()
        if watched and time.monotonic() - checked > CHECK_SECONDS:
            checked, watched = time.monotonic(), _report(job)
        # A solo worker has no time limit but this.
        return watched and checked - started < MOST_SECONDS

    tries = job.user.rewrites.filter(
        sentence=job.sentence, style=job.style, pk__lt=job.pk, state=State.DONE
    )
    for version in rewriter.rewrite(
        job.sentence,
        current_library(),
        style=Style(job.style),
        protected=allowed.protected,
        ignored=partial(is_ignored, job.essay, job.sentence),
        earlier=[version["text"] for each in tries for version in each.versions],
        seed=len(tries),
        wanted=wanted,
    ):
        if version.corrections and not allowed.answers:
            raise InputError(str(CORRECT_IT_FIRST))
        job.versions.append(asdict(version))
        watched = _report(job, versions=job.versions)
    if watched and not job.versions and checked - started >= MOST_SECONDS:
        raise InputError(
            _("This took too long, so Prefer stopped. Try again, or try a shorter sentence.")
        )
    return watched


def run_job(job_id: int) -> None:
    this_job = RewriteJob.objects.filter(pk=job_id)
    job = this_job.first()
    # The conditional update makes a message that is delivered twice run once.
    if job is None or not this_job.filter(state=State.WAITING).update(state=State.WORKING):
        return
    state, message = State.FAILED, _("Something went wrong. Please try again.")
    try:
        state, message = State.DONE if _report(job) and _rewrite(job) else State.CANCELLED, ""
    except InputError as mistake:
        message = str(mistake)
    except RuntimeError as fault:  # As torch reports a card that is full or broken.
        rewriter_loader().leave_device(fault)
        raise
    finally:
        this_job.unfinished().update(state=state, message=message)
