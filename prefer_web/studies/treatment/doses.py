"""Counting what students do in the treatment period, as they do it.

The counts are the study's own rows, so deleting an essay or a history leaves them as they are.
"""

from collections import Counter
from operator import attrgetter
from typing import Any

from django.db import transaction
from django.db.models import Model
from django.db.models.signals import post_save
from django.utils import timezone

from prefer_web.coach import models as coach
from prefer_web.practice.models import Review
from prefer_web.rewrites.models import RewriteJob
from prefer_web.studies.models import Dose, Participant
from prefer_web.writing.accepted import Accepted, Kind
from prefer_web.writing.models import Essay, Lookup

# Each new row is one use, by the person at that path.
_COUNTED: dict[type[Model], tuple[Dose.Kind, str]] = {
    Lookup: (Dose.Kind.LOOKUPS, "user_id"),
    RewriteJob: (Dose.Kind.REWRITES, "user_id"),
    coach.Attempt: (Dose.Kind.COACH, "exercise.owner_id"),
    Review: (Dose.Kind.PRACTICE, "user_id"),
}
_ACCEPTED = {
    Kind.PHRASE: Dose.Kind.ACCEPTED_PHRASES,
    Kind.CORRECTION: Dose.Kind.ACCEPTED_CORRECTIONS,
    Kind.REWRITE: Dose.Kind.ACCEPTED_REWRITES,
}


def count(student_id: int, kind: Dose.Kind, change: int = 1) -> None:
    """Does nothing outside a treatment period. Help that is taken back leaves the latest days."""
    treated = Participant.objects.in_treatment().filter(student=student_id)
    if not treated.exists():
        return
    with transaction.atomic():
        # Waits for a withdrawal, and for the student's other window.
        held = treated.select_for_update(of=["self"], no_key=True)
        for participant, starts_at in held.values_list("pk", "study__period__starts_at"):
            doses = Dose.objects.filter(participant=participant, kind=kind)
            assert starts_at
            if change > 0:
                day = (timezone.now() - starts_at).days + 1
                today = doses.filter(day=day).first()
                today = today or Dose(participant_id=participant, kind=kind, day=day, count=0)
                today.count += change
                today.save()
            else:
                _take_back(list(doses), -change)


def _take_back(doses: list[Dose], times: int) -> None:
    while doses and times:
        latest = doses.pop()
        taken = min(times, latest.count)
        latest.count, times = latest.count - taken, times - taken
        if latest.count:
            latest.save()
        else:
            latest.delete()


def count_accepted(essay: Essay, earlier: list[Accepted]) -> None:
    changes = Counter(entry["kind"] for entry in essay.accepted)
    changes.subtract(entry["kind"] for entry in earlier)
    for kind, change in changes.items():
        if change:
            count(essay.owner_id, _ACCEPTED[Kind(kind)], change)


def count_new_rows() -> None:
    for model in _COUNTED:
        post_save.connect(_count_row, model)


def _count_row(
    sender: type[Model], instance: Model, created: bool, raw: bool, **kwargs: Any
) -> None:
    if created and not raw:
        kind, student = _COUNTED[sender]
        count(attrgetter(student)(instance), kind)
