"""A list of entries shows at once, and fetches itself again until all have their exercises."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest

from prefer_web.accounts.access import signed_in
from prefer_web.practice.exercises import AnyEntry, Exercises
from prefer_web.practice.gaps import GapFill
from prefer_web.runtime.workers import NoAnswer, TooManyRequests, fair_turn

_SECONDS_A_FETCH = 1


def checked_entries(request: HttpRequest, entries: Sequence[AnyEntry]) -> dict[str, Any]:
    """`rows` has each entry, whether it is checked, and its first gap if it has one."""
    exercises, answering = Exercises(signed_in(request)), True
    if "HX-Request" in request.headers:
        try:
            with fair_turn(exercises.user.pk):
                exercises.prepare(entries, _SECONDS_A_FETCH)
        except (NoAnswer, TooManyRequests):
            answering = False
    fresh = [exercises.is_fresh(entry) for entry in entries]
    rows = [
        (entry, is_fresh, GapFill.of(entry) if is_fresh and entry.usable else None)
        for entry, is_fresh in zip(entries, fresh, strict=True)
    ]
    return {"rows": rows, "checking": answering and not all(fresh)}
