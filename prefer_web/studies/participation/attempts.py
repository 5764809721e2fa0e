"""Timed tests: who may start, the random draw, the clock, and drafts."""

from collections.abc import Mapping
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from paraphrase_engine.errors import InputError
from prefer_web.accounts.models import User
from prefer_web.studies.locks import locked, nobody_starting
from prefer_web.studies.models import Answer, Attempt, Participant, Phase, Study
from prefer_web.studies.randomisation import allocation
from prefer_web.studies.scores.changes import is_rephrased

MAX_ANSWER_CHARACTERS = 5000


class TestOver(Exception):
    """The attempt was handed in, or its time ran out."""


class StaleDraft(Exception):
    """Another window saved first."""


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
    """Starting twice gives the same attempt, with its clock still running.

    A whole class starts at once, so the study is held for the draw alone.
    """
    own = study.participants.filter(student=student)
    member = study.classroom.members.filter(student=student).first()
    if Attempt.objects.running().filter(participant__student=student).exclude(phase__study=study):
        raise InputError(_("Finish the test that you have started first."))
    if member and kind == Phase.Kind.PRE and study.phases.get(kind=kind).is_open:
        _randomise(study, student, member.group.casefold() if study.stratified else "")
    with transaction.atomic():
        participant = own.select_for_update(no_key=True).first()
        if participant is None or member is None:
            raise InputError(_("You are not taking part in this study."))
        attempts = attempts_of(participant)
        if kind in attempts:
            return attempts[kind]
        phase = Phase.objects.select_related("study").get(study=study, kind=kind)
        if refusal := start_refusal(phase.study, phase, attempts):
            raise InputError(refusal)
        if participant.arm_id is None:
            raise InputError(_("The test has only just opened. Press Start again."))
        now = timezone.now()
        deadline = deadline_of(phase, now, extra_minutes(study, student))
        attempt = participant.attempts.create(phase=phase, started_at=now, deadline=deadline)
        Answer.objects.bulk_create(
            Answer(attempt=attempt, paragraph=paragraph, text=paragraph.text)
            for paragraph in study.paragraphs.filter(form=participant.form_in(phase))
        )
    return attempt


def _randomise(study: Study, student: User, stratum: str) -> None:
    """Does nothing for a student who has an arm already, or has not agreed."""
    arms = list(study.arms.all())
    with locked(study):
        position = study.allocated.get(stratum, 0)
        drawn = allocation(seed=study.seed, stratum=stratum, position=position, arms=len(arms))
        if study.is_open and study.participants.filter(student=student, arm=None).update(
            arm=arms[drawn.arm], form_order=drawn.form_order, stratum=stratum, position=position
        ):
            study.allocated[stratum] = position + 1
            study.save(update_fields=["allocated"])


def attempts_of(participant: Participant) -> dict[str, Attempt]:
    return {each.phase.kind: each for each in participant.attempts.select_related("phase")}


def extra_minutes(study: Study, student: User) -> int:
    return study.extra_times.filter(student=student).values_list("minutes", flat=True).first() or 0


def deadline_of(phase: Phase, started_at: datetime, extra: int) -> datetime:
    end = started_at + timedelta(minutes=phase.minutes + extra)
    return min(end, phase.closes_at or end)


def set_times(phase: Phase, *, opens_at: datetime | None, closes_at: datetime | None) -> None:
    with nobody_starting(phase.study):
        phase.opens_at, phase.closes_at = opens_at, closes_at
        phase.save(update_fields=["opens_at", "closes_at"])
        _move_deadlines(phase.study)


def give_extra_time(study: Study, student: User, minutes: int) -> None:
    """For their running test and every later one."""
    with nobody_starting(study):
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


def save_drafts(
    attempt: Attempt, texts: Mapping[int, str], *, revision: int, window: str, sequence: int
) -> None:
    """Store a window's texts, by paragraph number, written on top of `revision`.

    The caller holds the attempt's row lock.
    """
    if not attempt.is_running:
        raise TestOver
    if attempt.has_overtaken(window, sequence):
        return
    if attempt.conflicts_with(window, revision):
        raise StaleDraft
    answers = attempt.answers.values_list("pk", "text", "paragraph__number", "paragraph__text")
    for answer_id, stored, number, source in answers:
        if (text := texts.get(number, stored)) != stored:
            Answer.objects.filter(pk=answer_id).update(
                text=text, attempted=is_rephrased(source, text)
            )
    attempt.revision += 1
    attempt.window, attempt.sequence, attempt.saved_at = window, sequence, timezone.now()
    attempt.save(update_fields=["revision", "window", "sequence", "saved_at"])


def finish_attempt(attempt: Attempt) -> None:
    finished_at = min(timezone.now(), attempt.deadline)
    Attempt.objects.filter(pk=attempt.pk, finished_at=None).update(finished_at=finished_at)


def close_overdue_attempts() -> None:
    """Only bookkeeping: an overdue attempt already refuses drafts and no longer bars help."""
    Attempt.objects.overdue().update(finished_at=F("deadline"))
