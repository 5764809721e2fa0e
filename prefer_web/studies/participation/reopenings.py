"""A teacher's reopening of one student's test, which the export records."""

from django.utils import timezone
from django.utils.translation import gettext as _

from paraphrase_engine.errors import InputError
from prefer_web.studies.locks import nobody_starting
from prefer_web.studies.models import Attempt, Phase


def reopening_refusal(attempt: Attempt) -> str | None:
    study, later = attempt.phase.study, Phase.Kind.after(attempt.phase.kind)
    if not study.is_open:
        return _("The study is closed, so its tests cannot be reopened.")
    if attempt.is_running:
        return _("This test is still running.")
    if attempt.participant.attempts.filter(phase__kind__in=later).exists():
        return _("This student has started a later test, so this one cannot be reopened.")
    if Attempt.objects.running().filter(participant__student=attempt.participant.student).exists():
        return _("This student is taking another test.")
    if study.is_held:
        return _("Prefer’s help has changed. Decide on the study’s Overview first.")
    return None


def reopen(attempt: Attempt, *, minutes: int, reason: str) -> Attempt:
    """The student goes on from their stored answers, even if the test has closed for others."""
    with nobody_starting(attempt.phase.study):
        current = Attempt.objects.select_for_update(no_key=True).filter(pk=attempt.pk).first()
        if current is None:
            raise InputError(_("This student has no such test."))
        if refusal := reopening_refusal(current):
            raise InputError(refusal)
        now = timezone.now()
        reopening = current.reopenings.create(
            old_deadline=current.deadline,
            ended_at=current.ended_at,
            made_at=now,
            resumed_at=now,
            minutes=minutes,
            reason=reason,
        )
        current.deadline, current.finished_at, current.loading = reopening.deadline, None, True
        current.save(update_fields=["deadline", "finished_at", "loading"])
    return current
