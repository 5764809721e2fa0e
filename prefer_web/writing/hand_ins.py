"""Handing in an essay, with the places where the writer took a suggestion."""

from collections import Counter
from itertools import groupby
from typing import Any

from django.db import transaction

from prefer_web.classes.models import Membership
from prefer_web.writing import storage
from prefer_web.writing.accepted import Accepted, remains, untouched
from prefer_web.writing.models import Essay, HandIn


@transaction.atomic
def hand_in(member: Membership, essay: Essay) -> HandIn:
    accepted = [_as_handed_in(entry, essay.text) for entry in essay.accepted]
    copy = {"title": str(essay), "text": essay.text, "accepted": accepted}
    earlier = member.hand_ins.filter(essay=essay).first()
    growth = storage.size_of(HandIn(**copy)) - (storage.size_of(earlier) if earlier else 0)
    storage.claim(member.student_id, growth)
    return member.hand_ins.update_or_create(essay=essay, defaults=copy)[0]


def _as_handed_in(entry: Accepted, text: str) -> dict[str, Any]:
    kept = ("kind", "original", "replacement", "mistakes")
    edit = {name: value for name, value in entry.items() if name in kept}
    if span := untouched(entry, text):
        return edit | {"start": span.start, "end": span.end}
    return edit | {"remains": [[span.start, span.end] for span in remains(entry, text)]}


def mistakes_mended(copy: HandIn) -> list[tuple[str, int]]:
    """How many of each kind, commonest first."""
    return Counter(
        kind for edit in copy.accepted for kind in edit.get("mistakes", ())
    ).most_common()


def marked_pieces(copy: HandIn) -> list[tuple[str, dict[str, Any] | None]]:
    """The whole text in order, each piece with the newest edit that it came from, if any."""
    origins: list[int | None] = [None] * len(copy.text)
    for number, edit in enumerate(copy.accepted):
        places = [(edit["start"], edit["end"])] if "start" in edit else edit.get("remains", [])
        for start, end in places:
            origins[start:end] = [number] * (end - start)
    pieces, start = [], 0
    for origin, run in groupby(origins):
        end = start + len(list(run))
        pieces.append((copy.text[start:end], None if origin is None else copy.accepted[origin]))
        start = end
    return pieces
