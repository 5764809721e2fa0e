"""Who is in a class list, as a learning platform or a teacher's own spreadsheet writes it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import regex
from django.utils.translation import gettext as _

from paraphrase_engine.english.spans import plain
from paraphrase_engine.errors import InputError
from paraphrase_engine.spreadsheets import Row, Table, read_table
from prefer_web.classes.rosters.columns import (
    HEADING_SEARCH,
    NAME_DETAILS,
    Columns,
    find_columns,
    find_heading_row,
    identifier_columns,
)

MAX_STUDENTS = 5000
MAX_NAME = 150
MAX_DETAIL = 100
NO_HEADINGS = 0

_NOT_STUDENTS = {"points possible", "test student", "total", "average", "overall average"}
# Its name is translated, but its login is always a SHA-1 digest.
_CANVAS_TEST_STUDENT = re.compile(r"[0-9a-f]{40}")
_FAMILY_NAME_FIRST = regex.compile(r"[\p{Han}\p{Hangul}\p{Hiragana}\p{Katakana}ー]+")
_LETTER = regex.compile(r"\p{L}")
_ROUNDED_NUMBER = re.compile(r"\d([.,]\d+)?E\+\d+", re.IGNORECASE)


@dataclass(frozen=True)
class Entry:
    row: int
    name: str
    number: str = ""
    email: str = ""
    group: str = ""
    other_numbers: Sequence[str] = ()


@dataclass(frozen=True)
class Skipped:
    row: int
    text: str
    reason: str


@dataclass(frozen=True)
class Roster:
    table: Table
    heading_row: Row | None
    columns: Columns
    entries: tuple[Entry, ...]
    skipped: tuple[Skipped, ...]

    @property
    def warning(self) -> str:
        if not self.columns.keys() & NAME_DETAILS:
            return _(
                "No column of names was found. Choose it below. In a workbook, the students must "
                "be on the first sheet."
            )
        if not self.entries:
            return _("No students were found. Check the heading row and the columns.")
        names = [entry.name for entry in self.entries]
        halves = [n for n in names if " " not in n and not _FAMILY_NAME_FIRST.fullmatch(n)]
        if self.columns.keys() & NAME_DETAILS in ({"given"}, {"family"}) or halves == names:
            return _(
                "Half of each name may be missing. If first names and surnames have a column "
                "each, choose both below."
            )
        return ""


def read_roster(
    data: bytes,
    name: str,
    *,
    code_page: str = "",
    headings_in: int | None = None,
    columns: Columns | None = None,
) -> Roster:
    """`headings_in` is a row's number, or NO_HEADINGS. What is None is found from the headings."""
    table = read_table(data, name, max_rows=MAX_STUDENTS + HEADING_SEARCH, code_page=code_page)
    if headings_in is None:
        heading_row = find_heading_row(table.rows)
    else:
        heading_row = next((row for row in table.rows if row.number == headings_in), None)
    headings = heading_row or Row(NO_HEADINGS, ())
    rows = [row for row in table.rows if row.number > headings.number]
    if columns is None:
        columns = _with_whole_names(find_columns(headings), rows)
    if len(headings.cells) == 1 and columns == {"name": 0}:
        # In a list of names alone, the comma of "Lin, Mei" separates nothing.
        rows = [Row(row.number, (", ".join(row.cells),)) for row in rows]
    entries, skipped = _sift(rows if columns.keys() & NAME_DETAILS else [], headings, columns)
    if len(entries) > MAX_STUDENTS:
        raise InputError(_("%s has more than 5,000 students.") % name)
    return Roster(table, heading_row, columns, tuple(entries), tuple(skipped))


def name_key(name: str) -> str:
    return plain(name).casefold()


def _with_whole_names(columns: Columns, rows: Sequence[Row]) -> Columns:
    """Beside "First name", a column "Name" may hold the surname, or the whole name again."""
    for whole, half in [("family", "given"), ("given", "family")]:
        pairs = [
            (_words(row.cell(columns.get(whole))), _words(row.cell(columns.get(half))))
            for row in rows
        ]
        if 2 * sum(bool(part) and part < words for words, part in pairs) > len(rows):
            details = {detail: columns[detail] for detail in columns.keys() - NAME_DETAILS}
            return details | {"name": columns[whole]}
    return columns


def _words(name: str) -> set[str]:
    return set(name if _FAMILY_NAME_FIRST.fullmatch(name) else name.replace(",", " ").split())


def _sift(
    rows: Sequence[Row], headings: Row, columns: Columns
) -> tuple[list[Entry], list[Skipped]]:
    entries: dict[tuple[str, str], Entry] = {}
    skipped = []
    identifiers = identifier_columns(headings)
    for row in rows:
        entry = _entry(row, columns, identifiers)
        earlier = entries.get(_identity(entry))
        if row.cells == headings.cells:
            reason = _("The headings are repeated here.")
        else:
            reason = _fault(entry) or (_repeat(entry, earlier) if earlier else "")
        if reason:
            skipped.append(Skipped(row.number, " · ".join(filter(None, row.cells))[:120], reason))
        else:
            entries[_identity(entry)] = entry
    return list(entries.values()), skipped


def _entry(row: Row, columns: Columns, identifiers: Sequence[int]) -> Entry:
    def cell(detail: str) -> str:
        return row.cell(columns.get(detail))

    if cell("name").count(",") == 1:
        family, given = cell("name").split(",")
        name = _whole_name(given.strip(), family.strip())
    else:
        name = cell("name") or _whole_name(cell("given"), cell("family"))
    number = _bare_number(cell("number")) or _bare_number(cell("login"))
    others = {_bare_number(row.cell(place))[:MAX_DETAIL] for place in identifiers} - {number, ""}
    return Entry(
        row.number,
        name.replace("’", "'"),
        number,
        cell("email").lower(),
        cell("group"),
        tuple(sorted(others)),
    )


def _bare_number(cell: str) -> str:
    """Without a fraction, or what keeps a spreadsheet from dropping zeros (Brightspace's "#")."""
    if wrapped := re.fullmatch(r'="(.*)"', cell) or re.fullmatch(r"(\d+)\.0", cell):
        return wrapped[1]
    return cell.removeprefix("'").removeprefix("#")


def _whole_name(given: str, family: str) -> str:
    if _FAMILY_NAME_FIRST.fullmatch(family + given):
        return family + given
    # Where both halves are required, someone with one name gets "-" or "." for the other.
    return " ".join(half for half in (given, family) if any(map(str.isalnum, half)))


def _identity(entry: Entry) -> tuple[str, str]:
    if entry.number:
        return "number", entry.number.casefold()
    return entry.email, name_key(entry.name)


def _fault(entry: Entry) -> str:
    if not _LETTER.search(entry.name):
        return _("There is no name.")
    if name_key(entry.name) in _NOT_STUDENTS or (
        entry.other_numbers and _CANVAS_TEST_STUDENT.fullmatch(entry.number)
    ):
        return _("This is not a real student.")
    if _ROUNDED_NUMBER.fullmatch(entry.number):
        return _("Excel has rounded the ID. Format that column as text and enter it again.")
    if (
        len(entry.name) > MAX_NAME
        or max(map(len, [entry.number, entry.email, entry.group])) > MAX_DETAIL
    ):
        return _("A cell is too long.")
    return ""


def _repeat(entry: Entry, earlier: Entry) -> str:
    if name_key(entry.name) != name_key(earlier.name):
        return _("Another student has this ID, in row %d.") % earlier.row
    if entry.number:
        return _("The same student is in row %d.") % earlier.row
    return _("The same name is in row %d. If they are two people, give them IDs.") % earlier.row
