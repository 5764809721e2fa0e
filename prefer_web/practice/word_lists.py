"""A teacher's list: its lines as typed or uploaded, its items, and who has practised them."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.db import transaction
from django.db.models import Count, Max, Q
from django.utils.translation import gettext as _

from paraphrase_engine.english.spans import MAX_PHRASE_WORDS, is_overlong, phrase_key
from paraphrase_engine.errors import InputError
from paraphrase_engine.spreadsheets import Table
from prefer_web.classes.models import Membership
from prefer_web.practice.models import Card, Item, WordList
from prefer_web.writing import storage

MOST_ITEMS = 500
MOST_CHARACTERS = 500

_SEPARATOR = re.compile(r"[\t|｜]")
# Where a line has neither: "word = meaning", "word - meaning" or "word: meaning".
_FIRST_SEPARATOR = re.compile(r"=|\s[-–—]\s|[:：]")
_BULLET = re.compile(r"^\s*(?:(?:\d+[.)]|[-*•])\s+)+")
_NUMBER = re.compile(r"\d+\.?")
_HEADINGS = (
    re.compile(r"(?:english )?(?:words?|phrases?|terms?|expressions?)|vocabulary|english|front"),
    re.compile(r"meanings?|definitions?|translations?|gloss|back"),
    re.compile(r"(?:example )?sentences?|examples?"),
)


class Line(NamedTuple):
    words: str
    meaning: str = ""
    sentence: str = ""

    def __str__(self) -> str:
        return " | ".join(cell.replace("|", "/") for cell in self).rstrip(" |")


def read_lines(text: str) -> list[Line]:
    """Words that are listed twice count once, with what either line says of them."""
    lines: dict[str, Line] = {}
    for number, typed in enumerate(text.splitlines(), start=1):
        if not typed.strip():
            continue
        typed = _BULLET.sub("", typed)
        cells = _SEPARATOR.split(typed, 2)
        cells = cells if len(cells) > 1 else _FIRST_SEPARATOR.split(typed, 1)
        line = Line(*(" ".join(cell.split()) for cell in cells))
        if fault := _fault(line):
            raise InputError(_("Line {number}: {fault}").format(number=number, fault=fault))
        earlier = lines.get(key := phrase_key(line.words), line)
        lines[key] = Line(*(old or new for old, new in zip(earlier, line, strict=True)))
        if len(lines) > MOST_ITEMS:
            raise InputError(_("A list may have {most} lines at most.").format(most=MOST_ITEMS))
    return list(lines.values())


def _fault(line: Line) -> str:
    if max(len(line.meaning), len(line.sentence)) > MOST_CHARACTERS:
        return _("a meaning or sentence may have {most} characters.").format(most=MOST_CHARACTERS)
    if not is_phrase(line.words) or _FIRST_SEPARATOR.search(line.words):
        message = _("start with an English word, or a phrase of up to {most} words.")
        return message.format(most=MAX_PHRASE_WORDS)
    return ""


def is_phrase(words: str) -> bool:
    key = "" if is_overlong(words) else phrase_key(words)
    return bool(re.search("[a-z]", key)) and len(key.split()) <= MAX_PHRASE_WORDS


def lines_in(table: Table) -> list[Line]:
    """By its headings, if one of the first rows names the words' column; or else in order."""
    rows = table.rows
    for place, row in enumerate(rows[:10]):
        keys = [phrase_key(cell) for cell in row.cells]
        named = [next((n for n, k in enumerate(keys) if h.fullmatch(k)), None) for h in _HEADINGS]
        if named[0] is not None and (place == 0 or named[1:] != [None, None]):
            # A column that is headed with a language's name holds the meanings.
            others = (n for n in range(named[0] + 1, len(keys)) if n not in named)
            named[1] = next(others, None) if named[1] is None else named[1]
            return [Line(*map(each.cell, named)) for each in rows[place + 1 :]]
    first = int(all(_NUMBER.fullmatch(row.cell(0)) for row in rows))
    return [Line(*map(row.cell, range(first, first + 3))) for row in rows]


def as_text(lines: Iterable[Line]) -> str:
    return "\n".join(map(str, lines))


def lines_of(word_list: WordList) -> list[Line]:
    return [Line(*row) for row in word_list.items.values_list(*Line._fields)]


def added_since(word_list: WordList, newest: int | None, lines: Sequence[Line]) -> list[Line]:
    """What another window has added, which a page opened before that must not delete."""
    if newest is None or not word_list.pk:
        return []
    listed = {phrase_key(line.words) for line in lines}
    rows = word_list.items.filter(pk__gt=newest).values_list(*Line._fields)
    return [Line(*row) for row in rows if phrase_key(row[0]) not in listed]


def save_list(word_list: WordList, lines: Sequence[Line]) -> None:
    """An item whose words stay keeps its students' progress."""
    old = {phrase_key(item.words): item for item in word_list.items.all()} if word_list.pk else {}
    items = [Item(position=place, **line._asdict()) for place, line in enumerate(lines)]
    if word_list.author_id:
        growth = sum(map(storage.size_of, items)) - sum(map(storage.size_of, old.values()))
        storage.claim(word_list.author_id, growth)
    with transaction.atomic():
        word_list.save()
        # Read again, now that the list's row is locked against another window's save.
        old = {phrase_key(item.words): item for item in word_list.items.all()}
        for item, line in zip(items, lines, strict=True):
            item.word_list = word_list
            if earlier := old.pop(phrase_key(item.words), None):
                item.pk = earlier.pk
                if Line(earlier.words, earlier.meaning, earlier.sentence) == line:
                    item.exercise, item.usable = earlier.exercise, earlier.usable
                    item.prepared_for = earlier.prepared_for
        Item.objects.filter(pk__in=[item.pk for item in old.values()]).delete()
        kept = ["position", *Line._fields, "exercise", "prepared_for", "usable"]
        Item.objects.bulk_create(
            items, update_conflicts=True, unique_fields=["id"], update_fields=kept
        )


def progress(word_list: WordList) -> list[tuple[Membership, dict[str, object]]]:
    """Each student, with how many items they have tried and know, and when they last did."""
    cards = Card.objects.filter(item__word_list=word_list, item__usable=True, answers__gt=0)
    counts = cards.values("user").annotate(
        tried=Count("pk"), known=Count("pk", filter=Q(last_right=True)), last=Max("answered_at")
    )
    by_student = {row["user"]: dict(row) for row in counts}
    members = word_list.classroom.members.select_related("student")
    ordered = sorted(members, key=lambda member: str(member).casefold())
    return [(member, by_student.get(member.student_id, {})) for member in ordered]
