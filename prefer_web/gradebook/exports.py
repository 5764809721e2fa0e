"""Marks as files. docs/gradebook.md says what Moodle's and Canvas's importers require."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime

from django.utils import timezone
from django.utils.functional import Promise
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from paraphrase_engine.spreadsheets import Value, write_csv, write_xlsx
from prefer_web.assignments.models import Work
from prefer_web.classes.models import Membership
from prefer_web.gradebook.grid import Grid, Row

_CANVAS_COLUMNS = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]
# Canvas passes over any column, and misreads any row, whose name holds these capitals.
_CANVAS_OWN = re.compile(r"(?:Current|Final|Override) (?:Score|Points|Grade)|Points Possible")


@dataclass(frozen=True)
class Key:
    """What Moodle can know a student by."""

    heading: str
    label: str | Promise
    of: Callable[[Membership], str]


MOODLE_KEYS = {
    "number": Key("ID number", gettext_lazy("student ID"), lambda member: member.number),
    "email": Key("Email address", gettext_lazy("email address"), lambda member: member.email),
    "username": Key("Username", gettext_lazy("username"), lambda member: member.student.username),
}


def workbook(grid: Grid) -> bytes:
    about = [_("Name"), _("Username"), _("Student ID"), _("Email"), _("Group")]
    titles = _distinct(
        _("{title} (out of {most})").format(title=each.title, most=each.max_mark)
        for each in grid.assignments
    )
    marks: list[list[Value]] = [[*about, *titles, _("Average (%)")]]
    for row in grid.rows:
        member = row.member
        details = [member.student.username, member.number, member.email, member.group]
        marks.append([str(member), *details, *_marks(row), row.average])
    return write_xlsx({"Marks": marks, "Handed in": _hand_ins(grid)})


def _hand_ins(grid: Grid) -> Iterator[list[Value]]:
    yield [
        *(_("Name"), _("Username"), _("Assignment"), _("Deadline"), _("Handed in")),
        *(_("Late"), _("State"), _("Mark"), _("Out of")),
    ]
    for row in grid.rows:
        for assignment, cell, mark in zip(grid.assignments, row.cells, _marks(row), strict=True):
            yield [
                *(str(row.member), row.member.student.username, assignment.title),
                _moment(assignment.due_at),
                _moment(cell.handed_in_at) if cell else None,
                _("Late") if cell and cell.late else None,
                str(Work.State(cell.state).label) if cell else _("Not handed in"),
                *(mark, assignment.max_mark),
            ]


def for_moodle(grid: Grid, key: Key) -> bytes:
    """A row with no key stops the import or, in older versions, goes to the student above."""
    header = _distinct([key.heading, "Full name", *(each.title for each in grid.assignments)])
    known = (row for row in grid.rows if key.of(row.member).strip() not in ("", "0"))
    return write_csv(
        [header, *([key.of(row.member), str(row.member), *_marks(row)] for row in known)]
    )


def for_canvas(grid: Grid) -> bytes:
    # A number in brackets at the end would be taken for the ID of one of Canvas's assignments.
    titles = (re.sub(r"(?<=\s)\((\d+)\)$", r"[\1]", each.title) for each in grid.assignments)
    rows: list[list[Value]] = [
        [*_distinct([*_CANVAS_COLUMNS, *map(_harmless, titles)])],
        ["Points Possible", *[None] * 4, *(each.max_mark for each in grid.assignments)],
    ]
    for row in grid.rows:
        member = row.member
        keys = [member.number, member.email or member.number]
        rows.append([_harmless(str(member)), None, *keys, member.group, *_marks(row)])
    return write_csv(rows)


def _harmless(text: str) -> str:
    return _CANVAS_OWN.sub(lambda found: found[0].capitalize(), text)


def _distinct(headings: Iterable[str]) -> list[str]:
    """Canvas finds a column by its heading, and would read the first of two alike twice."""
    given: list[str] = []
    for heading in headings:
        choices = (heading, *(f"{heading} [{n}]" for n in range(2, len(given) + 2)))
        given.append(next(each for each in choices if each not in given))
    return given


def _marks(row: Row) -> list[Value]:
    """No mark is an empty cell, never 0."""
    marks = (cell.mark if cell else None for cell in row.cells)
    return [None if mark is None else float(mark) if mark % 1 else int(mark) for mark in marks]


def _moment(moment: datetime | None) -> str | None:
    return f"{timezone.localtime(moment):%Y-%m-%d %H:%M}" if moment else None
