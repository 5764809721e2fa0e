"""The page's side of asking for corrections or rewrites, and of recording what was shown."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _
from kombu.exceptions import OperationalError

from paraphrase_engine.english.spans import Span
from paraphrase_engine.errors import InputError
from prefer_web.accounts.models import User
from prefer_web.rewrites.jobs import sentence_at
from prefer_web.studies import tasks
from prefer_web.studies.models import Arm, Attempt, ExtraJob, Paragraph, Tool, ToolUse
from prefer_web.studies.treatment.fingerprints import note

MOST_PER_MINUTE = 10
# Longer than a worker spends on anything.
WORKER_SILENCE = timedelta(minutes=2)


def start(
    user: User,
    arm: Arm,
    tool: str,
    paragraph: Paragraph,
    attempt: Attempt | None,
    *,
    text: str,
    cursor: int,
) -> ExtraJob:
    """Takes the place of the user's last question, so nobody holds two places in the queue."""
    span = sentence_at(text, cursor) if tool == Tool.REWRITES else Span(0, len(text))
    own = ExtraJob.objects.filter(user=user)
    if own.filter(created_at__gt=timezone.now() - timedelta(minutes=1)).count() >= MOST_PER_MINUTE:
        raise InputError(_("You have asked many times. Wait a minute, then try again."))
    with transaction.atomic():
        own.filter(finished=False).update(
            finished=True, message=_("Stopped for your next question.")
        )
        use = None
        if attempt:
            use = attempt.tool_uses.create(paragraph=paragraph, extra=tool, phrase=span.of(text))
        job = ExtraJob.objects.create(
            user=user,
            paragraph=paragraph,
            use=use,
            tool=tool,
            text=text,
            start=span.start,
            end=span.end,
            corrects=Tool.CORRECTIONS in arm.extras,
        )
    try:
        tasks.answer_extra.apply_async([job.pk], retry=False)
    except OperationalError:
        ExtraJob.objects.filter(pk=job.pk).fail()
    return job


def watch(job: ExtraJob) -> None:
    """Call it before showing the job, which it brings up to date."""
    this, now = ExtraJob.objects.filter(pk=job.pk), timezone.now()
    this.update(watched_at=now)
    last_sign = job.taken_at or ExtraJob.objects.aggregate(last=Max("taken_at"))["last"]
    if now - max(job.created_at, last_sign or job.created_at) > WORKER_SILENCE:
        this.fail()
    job.refresh_from_db()
    use = ToolUse.objects.filter(pk=job.use_id or 0)
    if job.use and job.failed and not job.findings:
        attempt = Attempt.objects.filter(pk=job.use.attempt_id)
        if this.exclude(use=None).update(use=None):
            use.delete()
            attempt.count_a_failure()
    elif job.use and job.report:
        fingerprint = note(job.paragraph.study, job.tool, job.report)
        use.update(offers=[each["text"] for each in job.findings], fingerprint=fingerprint)
