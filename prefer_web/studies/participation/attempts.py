"""Timed tests: who may start, the random draw, and drafts."""

from collections.abc import Mapping, Sequence

from django.db import transaction
from django.db.models import Value
from django.db.models.functions import Least
from django.utils import timezone
from django.utils.translation import gettext as _

from paraphrase_engine.errors import InputError
from prefer_web.accounts.models import User
from prefer_web.classes.models import Membership
from prefer_web.studies.locks import locked
from prefer_web.studies.models import Answer, Attempt, Participant, Phase, Study, StudyClass
from prefer_web.studies.participation.clock import deadline_of, extra_minutes
from prefer_web.studies.randomisation import allocation
from prefer_web.studies.scores.changes import is_rephrased
from prefer_web.writing.accepted import Accepted, Kind, copy_ranks, moved, ranks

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
    period = study.treatment_period
    if phase.kind != Phase.Kind.PRE and period and not period.has_begun:
        return _("This test comes after the weeks with your study’s help, which have not begun.")
    post_is_due = phase.kind == Phase.Kind.DELAYED and Phase.Kind.POST not in attempts
    if post_is_due and not study.phases.get(kind=Phase.Kind.POST).is_over:
        return _("Take the post-test first.")
    if study.is_held:
        return _(
            "Prefer has been updated since this study began. Your teacher must agree to that "
            "before a test can start. Please tell your teacher."
        )
    return None


def start_attempt(study: Study, student: User, kind: str) -> Attempt:
    """Starting twice gives the same attempt, with its clock still running.

    A whole class starts at once, so the study is held for the draw alone.
    """
    own = study.participants.filter(student=student)
    member = study.members.filter(student=student).first()
    if Attempt.objects.running().filter(participant__student=student).exclude(phase__study=study):
        raise InputError(_("Finish the test that you have started first."))
    draws = kind == Phase.Kind.PRE and not start_refusal(study, study.phases.get(kind=kind), {})
    if member and draws:
        _randomise(study, member)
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
        attempt = participant.attempts.create(
            phase=phase, started_at=now, deadline=deadline, loading=True, failed_lookups=0
        )
        Answer.objects.bulk_create(
            Answer(
                attempt=attempt, paragraph=paragraph, text=paragraph.text if study.prefilled else ""
            )
            for paragraph in study.paragraphs.filter(form=participant.form_in(phase))
        )
    return attempt


def stratum_of(study: Study, classes: Sequence[StudyClass], member: Membership) -> str:
    """Their group, if the study is stratified, after their class's number, if it has several."""
    number = 1 + [each.classroom_id for each in classes].index(member.classroom_id)
    group = member.group.casefold() if study.stratified else ""
    return f"class {number}{': ' if group else ''}{group}" if len(classes) > 1 else group


def _randomise(study: Study, member: Membership) -> None:
    """Does nothing for a student who has an arm already, or has not agreed."""
    arms, classes = list(study.arms.all()), list(study.classes.all())
    stratum = stratum_of(study, classes, member)
    own_class = next(each for each in classes if each.classroom_id == member.classroom_id)
    with locked(study):
        position = study.allocated.get(stratum, 0)
        drawn = allocation(seed=study.seed, stratum=stratum, position=position, arms=len(arms))
        if study.is_open and study.participants.filter(student=member.student_id, arm=None).update(
            arm=arms[drawn.arm],
            form_order=drawn.form_order,
            study_class=own_class,
            stratum=stratum,
            position=position,
        ):
            study.allocated[stratum] = position + 1
            study.save(update_fields=["allocated"])


def attempts_of(participant: Participant) -> dict[str, Attempt]:
    return {each.phase.kind: each for each in participant.attempts.select_related("phase")}


def questionnaire_due(participant: Participant, attempts: Mapping[str, Attempt]) -> bool:
    study, post = participant.study, attempts.get(Phase.Kind.POST)
    if not study.is_open or not study.statements or participant.agreement is not None:
        return False
    return post is not None and not post.is_running


def save_drafts(
    attempt: Attempt,
    texts: Mapping[int, str],
    accepted: Mapping[int, list[Accepted] | None] | None = None,
    *,
    revision: int,
    window: str,
    sequence: int,
) -> None:
    """Store a window's texts and accepted help, by paragraph number, on top of `revision`.

    The caller holds the attempt's row lock.
    """
    if not attempt.is_running:
        raise TestOver
    if attempt.has_overtaken(window, sequence):
        return
    if attempt.conflicts_with(window, revision):
        raise StaleDraft
    for answer in attempt.answers.select_related("paragraph"):
        if (number := answer.paragraph.number) in texts:
            _store(answer, texts[number], accepted.get(number) if accepted else None)
    attempt.revision += 1
    attempt.window, attempt.sequence, attempt.saved_at = window, sequence, timezone.now()
    attempt.save(update_fields=["revision", "window", "sequence", "saved_at"])


def _store(answer: Answer, text: str, accepted: list[Accepted] | None) -> None:
    if accepted is None:
        accepted = moved(answer.accepted, answer.text, text)
    if (text, accepted) == (answer.text, answer.accepted):
        return
    before, now = ranks(answer.accepted, Kind.PHRASE), ranks(accepted, Kind.PHRASE)
    answer.text, answer.accepted = text, accepted
    answer.attempted = is_rephrased(answer.paragraph.text, text)
    answer.save(update_fields=["text", "accepted", "attempted"])
    if before != now:
        # A test that was running at an upgrade has accepted help that no record names.
        named = answer.attempt.tool_uses.filter(paragraph=answer.paragraph, pk__in=[*before, *now])
        copy_ranks(now, named, "accepted_rank")


def finish_attempt(attempt: Attempt) -> None:
    unfinished = Attempt.objects.filter(pk=attempt.pk, finished_at=None)
    unfinished.update(finished_at=Least("deadline", Value(timezone.now())))
