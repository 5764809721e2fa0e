"""Timed tests: who may start, the random draw, the clock, and drafts."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from paraphrase_engine.errors import InputError
from prefer_web.accounts.models import User
from prefer_web.studies.changes import is_rephrased
from prefer_web.studies.models import Answer, Attempt, Participant, Phase, Study
from prefer_web.studies.randomisation import allocation

MAX_ANSWER_CHARACTERS = 5000


class TestOver(Exception):
    """The attempt was handed in, or its time ran out."""


class StaleDraft(Exception):
    """Another window saved first."""

    def __init__(self, revision: int) -> None:
        self.revision = revision


@contextmanager
def locked(study: Study) -> Iterator[None]:
    """Reloads the study and holds it, so that changes to one study take turns."""
    with transaction.atomic():
        study.refresh_from_db(from_queryset=Study.objects.select_for_update(no_key=True))
        yield


def start_refusal(study: Study, phase: Phase, attempts: Mapping[str, Attempt]) -> str | None:
    """Why a participant, with these attempts by phase, cannot start this one now."""
    if not study.is_open or phase.is_over:
        return _("This test has closed.")
    if not phase.is_open:
        return _("This test is not open yet.")
    if phase.kind != Phase.Kind.PRE and Phase.Kind.PRE not in attempts:
        return _("This test is only for students who took the pre-test.")
    if any(attempt.is_running for attempt in attempts.values()):
        return _("Finish the test that you have started first.")
    if phase.kind == Phase.Kind.POST and Phase.Kind.DELAYED in attempts:
        return _("This test has closed.")
    post_is_due = phase.kind == Phase.Kind.DELAYED and Phase.Kind.POST not in attempts
    if post_is_due and not study.phases.get(kind=Phase.Kind.POST).is_over:
        return _("Take the post-test first.")
    return None


def start_attempt(study: Study, student: User, kind: str) -> Attempt:
    """Starting twice gives the same attempt, with its clock still running."""
    member = study.classroom.members.filter(student=student).first()
    paragraphs, arms = list(study.paragraphs.all()), list(study.arms.all())
    if Attempt.objects.running().filter(participant__student=student).exclude(phase__study=study):
        raise InputError(_("Finish the test that you have started first."))
    with locked(study):
        participant = study.participants.filter(student=student).first()
        if participant is None or member is None:
            raise InputError(_("You are not taking part in this study."))
        attempts = {a.phase.kind: a for a in participant.attempts.select_related("phase")}
        if kind in attempts:
            return attempts[kind]
        phase = study.phases.get(kind=kind)
        if refusal := start_refusal(study, phase, attempts):
            raise InputError(refusal)
        if participant.arm_id is None:
            stratum = member.group.casefold() if study.stratified else ""
            _randomise(study, participant, stratum, [arm.pk for arm in arms])
        extra = study.extra_times.filter(student=student).values_list("minutes", flat=True).first()
        now = timezone.now()
        attempt = participant.attempts.create(
            phase=phase, started_at=now, deadline=deadline_of(phase, now, extra or 0)
        )
        Answer.objects.bulk_create(
            Answer(attempt=attempt, paragraph=paragraph, text=paragraph.text)
            for paragraph in paragraphs
            if paragraph.form == participant.form_in(phase)
        )
    return attempt


def _randomise(study: Study, participant: Participant, stratum: str, arm_ids: list[int]) -> None:
    position = study.allocated.get(stratum, 0)
    drawn = allocation(seed=study.seed, stratum=stratum, position=position, arms=len(arm_ids))
    participant.arm_id, participant.form_order = arm_ids[drawn.arm], drawn.form_order
    participant.stratum, participant.position = stratum, position
    participant.save()
    study.allocated[stratum] = position + 1
    study.save(update_fields=["allocated"])


def deadline_of(phase: Phase, started_at: datetime, extra_minutes: int) -> datetime:
    end = started_at + timedelta(minutes=phase.minutes + extra_minutes)
    return min(end, phase.closes_at or end)


def schedule(phase: Phase, *, opens_at: datetime | None, closes_at: datetime | None) -> None:
    with locked(phase.study):
        phase.opens_at, phase.closes_at = opens_at, closes_at
        phase.save(update_fields=["opens_at", "closes_at"])
        _move_deadlines(phase.study)


def give_extra_time(study: Study, student: User, minutes: int) -> None:
    """For their running test and every later one."""
    with locked(study):
        study.extra_times.update_or_create(student=student, defaults={"minutes": minutes})
        _move_deadlines(study)


def _move_deadlines(study: Study) -> None:
    extra = dict(study.extra_times.values_list("student", "minutes"))
    running = Attempt.objects.running().filter(phase__study=study)
    now, moved = timezone.now(), []
    for attempt in running.select_related("phase", "participant"):
        due = deadline_of(
            attempt.phase, attempt.started_at, extra.get(attempt.participant.student_id, 0)
        )
        # Never into the past, or the draft on its way would be refused.
        due = max(due, min(attempt.deadline, now))
        if due != attempt.deadline:
            attempt.deadline = due
            moved.append(attempt)
    Attempt.objects.filter(finished_at=None).bulk_update(moved, ["deadline"], batch_size=200)


@transaction.atomic
def save_drafts(
    attempt_id: int, texts: Mapping[int, str], *, revision: int, window: str, sequence: int
) -> Attempt:
    """Store a window's texts, by paragraph number, written on top of `revision`."""
    attempt = Attempt.objects.select_for_update(no_key=True).filter(pk=attempt_id).first()
    if attempt is None or not attempt.is_running:
        raise TestOver
    if attempt.window == window and sequence <= attempt.sequence:
        return attempt  # Overtaken by a later save from the same window.
    if attempt.window != window and attempt.revision != revision:
        raise StaleDraft(attempt.revision)
    for answer in attempt.answers.select_related("paragraph"):
        text = texts.get(answer.paragraph.number, answer.text)
        if text != answer.text:
            answer.text, answer.attempted = text, is_rephrased(answer.paragraph.text, text)
            answer.save(update_fields=["text", "attempted"])
    attempt.revision += 1
    attempt.window, attempt.sequence, attempt.saved_at = window, sequence, timezone.now()
    attempt.save(update_fields=["revision", "window", "sequence", "saved_at"])
    return attempt


def finish_attempt(attempt: Attempt) -> None:
    finished_at = min(timezone.now(), attempt.deadline)
    Attempt.objects.filter(pk=attempt.pk, finished_at=None).update(finished_at=finished_at)


def close_overdue_attempts() -> None:
    """Only bookkeeping: an overdue attempt already refuses drafts and no longer bars help."""
    Attempt.objects.overdue().update(finished_at=F("deadline"))
