"""A teacher's side: saving a marking, and returning it."""

from collections.abc import Callable
from typing import Any

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from paraphrase_engine.errors import InputError
from prefer_web.accounts.models import User
from prefer_web.assignments import works
from prefer_web.assignments.models import Assignment, Draft, Feedback, Marking, Remarks, Work
from prefer_web.writing import storage

# Filled by the apps above. Each runs in the returning transaction, once the work has its new mark.
after_return: list[Callable[[Work], None]] = []


class StaleMarking(Exception):
    """Another window saved first. The page joins the two, and saves again."""

    def __init__(self, marking: Marking) -> None:
        self.marking = marking


def marking_of(draft: Draft) -> Marking:
    return Marking.objects.filter(draft=draft).first() or Marking(draft=draft)


@transaction.atomic
def save_marking(
    draft: Draft, teacher: User, *, revision: int, window: str, sequence: int, **said: Any
) -> Marking:
    _hold(draft)
    marking = marking_of(draft)
    if marking.has_overtaken(window, sequence):
        return marking
    if marking.conflicts_with(window, revision):
        raise StaleMarking(marking)
    _write(
        marking, teacher, window=window, sequence=sequence, revision=marking.revision + 1, **said
    )
    return marking


@transaction.atomic
def give_back(draft: Draft, teacher: User, *, revise: bool, revision: int | None = None) -> Work:
    """`revision` is the marking that the teacher saw."""
    work, marking = _hold(draft), marking_of(draft)
    if revision is not None and revision != marking.revision:
        raise InputError(_("The feedback was changed in another window. Check it, then return it."))
    if marking.is_blank:
        raise InputError(_("Write a comment or give a mark first."))
    if None in marking.scores and not revise:
        raise InputError(_("Give points for every part of the rubric, or for none."))
    feedback = Feedback.objects.filter(draft=draft).first() or Feedback(draft=draft)
    _write(feedback, teacher, revise=revise, returned_at=timezone.now(), read=False, **marking.said)
    works.settle(work)
    for tell in after_return:
        tell(work)
    return work


@transaction.atomic
def give_back_with_others(marking: Marking, teacher: User, *, revise: bool) -> bool:
    """A choice for the whole class never undoes one for this draft. Returns whether it applied."""
    _hold(marking.draft)
    earlier = Feedback.objects.filter(draft=marking.draft).first()
    chosen = earlier.revise if earlier else revise
    give_back(marking.draft, teacher, revise=chosen, revision=marking.revision)
    return chosen == revise


def held_back(assignment: Assignment) -> list[Marking]:
    """The markings of newest drafts that say something their students have not been given."""
    return _unreturned(
        draft__work__in=assignment.works.of_members(),
        draft__handed_in_at=F("draft__work__handed_in_at"),
    )


def left_behind(draft: Draft) -> list[Marking]:
    """The same for the drafts before this one, which "Return all" passes over."""
    return _unreturned(draft__work=draft.work_id, draft__number__lt=draft.number)


def _unreturned(**conditions: Any) -> list[Marking]:
    markings = Marking.objects.filter(**conditions).order_by("draft_id")
    markings = markings.select_related("draft__feedback").defer("draft__text", "draft__accepted")
    return [each for each in markings if not each.is_blank and not is_returned(each)]


def is_returned(marking: Marking) -> bool:
    """Whether the student has it as it stands."""
    return hasattr(marking.draft, "feedback") and marking.draft.feedback.said == marking.said


def _hold(draft: Draft) -> Work:
    work = works.locked(draft.work_id)
    if not work.drafts.filter(pk=draft.pk).exists():
        raise InputError(_("The student has taken this draft back."))
    return work


def _write(row: Remarks, teacher: User, **fields: Any) -> None:
    earlier = storage.size_of(row) if row.teacher_id == teacher.pk else 0
    for name, value in (fields | {"teacher": teacher}).items():
        setattr(row, name, value)
    storage.claim(teacher.pk, storage.size_of(row) - earlier)
    row.save()
