"""When a test ends: its limit, the closing time, extra time, and a teacher's reopening."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from prefer_web.accounts.models import User
from prefer_web.studies.locks import nobody_starting
from prefer_web.studies.models import Attempt, Participant, Phase, Study

# The most that a student gets back, so that holding a page's scripts back gains little.
LONGEST_LOAD = timedelta(minutes=2)


def extra_minutes(study: Study, student: User) -> int:
    return study.extra_times.filter(student=student).values_list("minutes", flat=True).first() or 0


def deadline_of(phase: Phase, started_at: datetime, extra: int) -> datetime:
    end = started_at + timedelta(minutes=phase.minutes + extra)
    return min(end, phase.closes_at or end)


def _deadline_now(attempt: Attempt, extra: int) -> datetime:
    if reopening := attempt.last_reopening:
        return reopening.deadline
    return deadline_of(attempt.phase, attempt.started_at, extra)


@transaction.atomic
def start_clock(attempt: Attempt) -> None:
    """The page is ready. The first time, the student gets back the time that it took to load."""
    # In the order in which a teacher's changes and a withdrawal take their locks.
    participant = Participant.objects.filter(pk=attempt.participant_id)
    if not participant.select_for_update(no_key=True):
        return
    attempt.refresh_from_db(from_queryset=Attempt.objects.select_for_update(no_key=True))
    if not attempt.loading or not attempt.is_running:
        return
    now = timezone.now()
    if reopening := attempt.last_reopening:
        reopening.resumed_at = min(now, attempt.deadline, reopening.resumed_at + LONGEST_LOAD)
        reopening.save(update_fields=["resumed_at"])
    else:
        attempt.started_at = min(now, attempt.deadline, attempt.started_at + LONGEST_LOAD)
    extra = extra_minutes(attempt.phase.study, attempt.participant.student)
    attempt.deadline = max(attempt.deadline, _deadline_now(attempt, extra))
    attempt.loading = False
    attempt.save(update_fields=["started_at", "deadline", "loading"])


def set_times(
    phase: Phase, *, opens_at: datetime | None, closes_at: datetime | None
) -> list[Attempt]:
    """Returns the running tests that now end sooner."""
    with nobody_starting(phase.study):
        phase.opens_at, phase.closes_at = opens_at, closes_at
        phase.save(update_fields=["opens_at", "closes_at"])
        return _move_deadlines(phase.study)


def give_extra_time(study: Study, student: User, minutes: int) -> None:
    """For their running test and every later one."""
    with nobody_starting(study):
        added = minutes - extra_minutes(study, student)
        study.extra_times.update_or_create(student=student, defaults={"minutes": minutes})
        running = Attempt.objects.running().filter(phase__study=study, participant__student=student)
        for attempt in running:
            if reopening := attempt.last_reopening:
                reopening.minutes = max(0, reopening.minutes + added)
                reopening.save(update_fields=["minutes"])
        _move_deadlines(study)


def _move_deadlines(study: Study) -> list[Attempt]:
    extra = dict(study.extra_times.values_list("student", "minutes"))
    running = Attempt.objects.running().filter(phase__study=study)
    now, moved, shortened = timezone.now(), [], []
    for attempt in running.select_related("phase", "participant").prefetch_related("reopenings"):
        due = _deadline_now(attempt, extra.get(attempt.participant.student_id, 0))
        # Never into the past, or the draft on its way would be refused.
        due = max(due, min(attempt.deadline, now))
        if due < attempt.deadline:
            shortened.append(attempt)
        if due != attempt.deadline:
            attempt.deadline = due
            moved.append(attempt)
    Attempt.objects.filter(finished_at=None).bulk_update(moved, ["deadline"], batch_size=200)
    return shortened


def close_overdue_attempts() -> None:
    """Only bookkeeping: an overdue attempt already refuses drafts and no longer bars help."""
    Attempt.objects.overdue().update(finished_at=F("deadline"))
