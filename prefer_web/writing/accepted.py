"""The record of accepted help: which words of a text came from Prefer.

The page moves the record through every edit (static/js/editor/accepted.js) and sends it with each
draft, so it is stored, kept and restored together with the text that it describes.
"""

import json
from collections import Counter
from collections.abc import Collection, Iterator
from enum import StrEnum
from itertools import groupby
from typing import Any, NotRequired, TypedDict

from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from paraphrase_engine.corrections.reasons import Kind as Mistake
from paraphrase_engine.english.spans import MAX_TEXT_CHARACTERS, WORD, Span, shared_start
from prefer_web.core.forms import storable

MOST_ENTRIES = 2000
_LARGEST_ID = 2**63 - 1
_LARGEST_RANK = 2**15 - 1
# Words that a writer may add inside accepted ones are not searched beyond this, in characters.
_MOST_ADDED = 400


class Kind(StrEnum):
    PHRASE = "phrase"
    REWRITE = "rewrite"
    CORRECTION = "correction"


class Accepted(TypedDict):
    """`replacement` took the place of `original`. Help that was taken back has no entry."""

    kind: str
    # The row that offered it, which may be gone, and which of that row's offers it was.
    # A correction that came from no look-up has the source 0.
    source: int
    rank: int
    original: str
    replacement: str
    # Where the words stand, with whatever the writer has changed in them. None once they are gone.
    start: int | None
    end: int | None
    # The neighbours of words that are gone, by which the page knows them if they are pasted back.
    before: str
    after: str
    # The kind of each mistake that it mended.
    mistakes: NotRequired[list[str]]


class AcceptedField(forms.Field):
    """Cleans to None if the page sent no record."""

    def __init__(self) -> None:
        super().__init__(required=False)

    def to_python(self, value: Any) -> list[Accepted] | None:
        if not value:
            return None
        try:
            return [_entry(**fields) for fields in json.loads(value)[-MOST_ENTRIES:]]
        except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
            raise forms.ValidationError(
                _("The list of suggestions that you used is damaged. Copy your text and reload.")
            ) from None


def _entry(
    *,
    kind: str,
    source: int,
    rank: int,
    start: int | None,
    end: int | None,
    mistakes: Collection[str] = (),
    **words: str,
) -> Accepted:
    def number(value: Any, largest: int, least: int = 0) -> int:
        if type(value) is not int or not least <= value <= largest:
            raise ValueError(value)
        return value

    def written(name: str) -> str:
        # JSON can carry half a surrogate pair, which no database stores.
        return storable(words[name].encode(errors="replace").decode())

    entry = Accepted(
        kind=Kind(kind).value,
        source=number(source, _LARGEST_ID),
        rank=number(rank, _LARGEST_RANK),
        original=written("original"),
        replacement=written("replacement"),
        start=None if start is None else number(start, MAX_TEXT_CHARACTERS),
        end=None if start is None else number(end, MAX_TEXT_CHARACTERS, least=start),
        before=written("before"),
        after=written("after"),
    )
    if mistakes:
        entry["mistakes"] = [Mistake(each).value for each in mistakes]
    return entry


def ranks(accepted: list[Accepted], *kinds: Kind) -> dict[int, int]:
    return {entry["source"]: entry["rank"] for entry in accepted if entry["kind"] in kinds}


def copy_ranks(chosen: dict[int, int], rows: QuerySet, field: str, offers: str = "offers") -> None:
    """Make `field` of the rows that offered help agree with `ranks`, for lists and counts."""
    noted = dict(rows.exclude(**{field: None}).values_list("pk", field))
    rows.filter(pk__in=noted.keys() - chosen.keys()).update(**{field: None})
    fresh = rows.filter(pk__in=[source for source, _rank in chosen.items() - noted.items()])
    for source, offered in fresh.values_list("pk", offers):
        if chosen[source] < len(offered):
            rows.filter(pk=source).update(**{field: chosen[source]})


def moved(accepted: list[Accepted], old: str, new: str) -> list[Accepted]:
    """The record of a text that changed without one. Words within the change lose their place."""
    head = shared_start(old, new)
    tail = shared_start(old[head:][::-1], new[head:][::-1])
    shift = len(new) - len(old)

    def follow(entry: Accepted) -> Accepted:
        if (span := _span(entry)) is None or span.end <= head:
            return entry
        if span.start >= len(old) - tail:
            return entry | {"start": span.start + shift, "end": span.end + shift}
        return entry | {"start": None, "end": None}

    return [follow(entry) for entry in accepted]


def _span(entry: Accepted) -> Span | None:
    start, end = entry["start"], entry["end"]
    return None if start is None or end is None else Span(start, end)


def untouched(entry: Accepted, text: str) -> Span | None:
    """Where the words stand, if they are as they were offered and have not grown into others."""
    span = _span(entry)
    if span is None or span.of(text) != entry["replacement"]:
        return None
    joined = (text[max(0, edge - 1) : edge + 1] for edge in (span.start, span.end))
    return None if any(len(pair) == 2 and WORD.fullmatch(pair) for pair in joined) else span


def remains(entry: Accepted, text: str) -> list[Span]:
    """The runs of offered words that the writer left, if those are most of them."""
    if (span := _span(entry)) is None:
        return []
    unseen = Counter(WORD.findall(entry["replacement"]))
    offered = unseen.total()
    end = min(span.end, span.start + len(entry["replacement"]) + _MOST_ADDED)

    def words() -> Iterator[tuple[bool, Span]]:
        for word in WORD.finditer(text, span.start, end):
            left = unseen[word[0]] > 0
            unseen[word[0]] -= left
            yield left, Span(*word.span())

    runs = [[span for _, span in run] for left, run in groupby(words(), lambda w: w[0]) if left]
    if sum(map(len, runs)) < max(2, offered / 2):
        return []
    return [Span(run[0].start, run[-1].end) for run in runs]
