"""Gives each essay and version a record of the look-ups and rewrites that were used in it.

Those rows never said where their words went, so the words are searched for. Both kinds are read
here, since this app is above the other.
"""

import re
from itertools import takewhile
from typing import Any

from django.db import migrations

CONTEXT = 40


def _entry(
    kind: str, source: int, rank: int, sentence: str, start: int, end: int, replacement: str
) -> dict[str, Any]:
    return {
        "kind": kind,
        "source": source,
        "rank": rank,
        "original": sentence[start:end],
        "replacement": replacement,
        "start": None,
        "end": None,
        "before": sentence[:start][-CONTEXT:],
        "after": sentence[end:][:CONTEXT],
    }


def _used_in(essay: Any) -> list[tuple[Any, dict[str, Any]]]:
    """Each entry with its time, oldest first."""
    used = []
    for row in essay.lookups.exclude(accepted_rank=None):
        offer = row.offers[row.accepted_rank]
        edit = (row.sentence, offer["start"], offer["end"], offer["replacement"])
        used.append((row.created_at, _entry("phrase", row.pk, row.accepted_rank, *edit)))
    for row in essay.rewrites.exclude(applied_rank=None):
        edit = (row.sentence, 0, len(row.sentence), row.versions[row.applied_rank]["text"])
        used.append((row.created_at, _entry("rewrite", row.pk, row.applied_rank, *edit)))
    return sorted(used, key=lambda each: each[0])


def _placed(entries: list[dict[str, Any]], text: str) -> list[dict[str, Any]]:
    placed = []
    taken: set[int] = set()
    # Newest first, since a later edit may have replaced an earlier one.
    for entry in reversed(entries):
        fits = [
            (fit, -start, end) for fit, start, end in _places(entry, text) if start not in taken
        ]
        if fits:
            _, back, end = max(fits)
            taken.update(range(-back, end))
            entry = entry | {"start": -back, "end": end, "before": "", "after": ""}
        placed.append(entry)
    return placed[::-1]


def _places(entry: dict[str, Any], text: str) -> list[tuple[int, int, int]]:
    """The same words elsewhere may be the writer's own, so a neighbouring word must remain too."""
    before, after = entry["before"][::-1], entry["after"]
    word_before, word_after = _up_to_first_word(before), _up_to_first_word(after)
    places = []
    for match in re.finditer(rf"(?<!\w){re.escape(entry['replacement'])}(?!\w)", text):
        start, end = match.span()
        left = _shared(before, text[max(0, start - CONTEXT) : start][::-1])
        right = _shared(after, text[end : end + CONTEXT])
        if 0 < word_before <= left or 0 < word_after <= right or word_before == word_after == 0:
            places.append((left + right, start, end))
    return places


def _shared(one: str, other: str) -> int:
    return sum(takewhile(bool, map(str.__eq__, one, other)))


def _up_to_first_word(context: str) -> int:
    word = re.match(r"\W*\w+", context)
    return word.end() if word else 0


def make_records(apps: Any, schema_editor: Any) -> None:
    essays = apps.get_model("writing", "Essay").objects.using(schema_editor.connection.alias)
    for number in list(essays.values_list("pk", flat=True)):
        essay = essays.get(pk=number)
        if not (used := _used_in(essay)):
            continue
        # By update(), which leaves the time of the last change alone.
        essays.filter(pk=number).update(accepted=_placed([each for _, each in used], essay.text))
        for version, text, written_at in essay.versions.values_list("pk", "text", "written_at"):
            earlier = [entry for made_at, entry in used if made_at <= written_at]
            essay.versions.filter(pk=version).update(accepted=_placed(earlier, text))


class Migration(migrations.Migration):
    dependencies = [("rewrites", "0001_initial"), ("writing", "0004_accepted_help_and_storage")]

    operations = [migrations.RunPython(make_records, migrations.RunPython.noop)]
