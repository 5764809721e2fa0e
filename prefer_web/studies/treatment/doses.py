"""Counting what students do in the treatment period, as they do it.

The counts are the study's own rows, so deleting an essay or a history leaves them as they are.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from operator import attrgetter, itemgetter
from typing import Any

from django.db import transaction
from django.db.models import Model
from django.db.models.signals import post_save
from django.utils import timezone
from django.utils.crypto import salted_hmac

from prefer_web.coach import models as coach
from prefer_web.practice.models import Review
from prefer_web.rewrites.models import RewriteJob
from prefer_web.studies.models import Dose, Participant, Tally
from prefer_web.writing.accepted import MOST_ENTRIES, Accepted, Kind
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
# What stays the same in an entry of accepted help while its text is edited.
_HELP = itemgetter("kind", "source", "rank", "original", "replacement")


def count(student_id: int, kind: Dose.Kind) -> None:
    with _treated(student_id) as treated:
        for participant, today in treated:
            _add(participant, kind, today, 1)


def count_accepted(essay: Essay, earlier: list[Accepted]) -> None:
    before, now = (Counter(map(_HELP, record)) for record in (earlier, essay.accepted))
    if before == now:
        return
    with _treated(essay.owner_id) as treated:
        for participant, today in treated:
            tally, _new = Tally.objects.get_or_create(participant_id=participant, essay=essay)
            for (kind, day), change in _follow(tally, before, now, today).items():
                _add(participant, _ACCEPTED[Kind(kind)], day, change)
            tally.save()


@contextmanager
def _treated(student_id: int) -> Iterator[list[tuple[int, int]]]:
    """The student as a participant, with today's number. Empty outside a treatment period."""
    treated = Participant.objects.in_treatment().filter(student=student_id)
    if not treated.exists():
        yield []
        return
    with transaction.atomic():
        # Waits for a withdrawal, and for the student's other window.
        held = treated.select_for_update(of=["self"], no_key=True)
        starts = held.values_list("pk", "study__period__starts_at")
        yield [(each, (timezone.now() - start).days + 1) for each, start in starts if start]


def _follow(
    tally: Tally, before: Counter[tuple], now: Counter[tuple], today: int
) -> Counter[tuple[str, int]]:
    """Brings the tally up to date, and gives the change in the dose of each kind and day."""
    changes: Counter[tuple[str, int]] = Counter()
    digests = {each: salted_hmac(str(tally.pk), repr(each)).hexdigest() for each in before | now}
    for gone in (before - now).elements():
        if days := tally.counted.get(digests[gone]):
            changes[gone[0], days.pop()] -= 1
        else:
            tally.undone.append(digests[gone])
    for new in (now - before).elements():
        if digests[new] in tally.undone:
            tally.undone.remove(digests[new])
        else:
            tally.counted.setdefault(digests[new], []).append(today)
            changes[new[0], today] += 1
    # A restored version can drop help without an undo. That stays in the dose, but not here.
    present = ((digests[each], times) for each, times in now.items())
    tally.counted = {key: tally.counted[key][-n:] for key, n in present if tally.counted.get(key)}
    tally.undone = tally.undone[-MOST_ENTRIES:]
    return changes


def _add(participant: int, kind: Dose.Kind, day: int, change: int) -> None:
    where = {"participant_id": participant, "kind": kind, "day": day}
    dose = Dose.objects.filter(**where).first() or Dose(count=0, **where)
    dose.count += change
    if dose.count > 0:
        dose.save()
    elif dose.pk:
        dose.delete()


def count_new_rows() -> None:
    for model in _COUNTED:
        post_save.connect(_count_row, model)


def _count_row(
    sender: type[Model], instance: Model, created: bool, raw: bool, **kwargs: Any
) -> None:
    if created and not raw:
        kind, student = _COUNTED[sender]
        count(attrgetter(student)(instance), kind)
