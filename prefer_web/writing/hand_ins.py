"""Handing in an essay, with the places where the writer took a suggestion."""

from collections import Counter
from itertools import groupby
from typing import Any

from django.db import transaction

from prefer_web.classes.models import Membership
from prefer_web.writing import storage
from prefer_web.writing.accepted import Accepted, remains, untouched
from prefer_web.writing.models import Copy, Essay, HandIn


@transaction.atomic
def hand_in(member: Membership, essay: Essay) -> HandIn:
    """Earlier copies stay. If nothing has changed since the last, that one stands."""
    Essay.objects.select_for_update(no_key=True).get(pk=essay.pk)
    fields, last = copy_of(essay), member.hand_ins.filter(essay=essay).first()
    if last and all(getattr(last, name) == value for name, value in fields.items()):
        return last
    copy = HandIn(member=member, essay=essay, **fields)
    storage.store(member.student_id, copy)
    return copy


def copy_of(essay: Essay) -> dict[str, Any]:
    """The fields of a `Copy`."""
    accepted = [_as_handed_in(entry, essay.text) for entry in essay.accepted]
    return {"title": str(essay), "text": essay.text, "accepted": accepted}


def _as_handed_in(entry: Accepted, text: str) -> dict[str, Any]:
    kept = ("kind", "original", "replacement", "mistakes")
    edit = {name: value for name, value in entry.items() if name in kept}
    if span := untouched(entry, text):
        return edit | {"start": span.start, "end": span.end}
    return edit | {"remains": [[span.start, span.end] for span in remains(entry, text)]}


def mistakes_mended(copy: Copy) -> list[tuple[str, int]]:
    """How many of each kind, commonest first."""
    return Counter(
        kind for edit in copy.accepted for kind in edit.get("mistakes", ())
    ).most_common()


def _places(edit: dict[str, Any]) -> list[tuple[int, int]]:
    return [(edit["start"], edit["end"])] if "start" in edit else edit.get("remains", [])


def helped_spans(copy: Copy) -> list[dict[str, int]]:
    return [{"start": start, "end": end} for edit in copy.accepted for start, end in _places(edit)]


def marked_pieces(copy: Copy) -> list[tuple[str, dict[str, Any] | None]]:
    """The whole text in order, each piece with the newest edit that it came from, if any."""
    origins: list[int | None] = [None] * len(copy.text)
    for number, edit in enumerate(copy.accepted):
        for start, end in _places(edit):
            origins[start:end] = [number] * (end - start)
    pieces, start = [], 0
    for origin, run in groupby(origins):
        end = start + len(list(run))
        pieces.append((copy.text[start:end], None if origin is None else copy.accepted[origin]))
        start = end
    return pieces
