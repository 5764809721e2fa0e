"""Who is in a class list, as Canvas, Moodle or a teacher's own spreadsheet writes it."""

import re
from dataclasses import dataclass

import regex
from django.utils.translation import gettext as _

from paraphrase_engine.english.spans import plain
from paraphrase_engine.errors import InputError
from paraphrase_engine.spreadsheets import Row, read_rows

MAX_STUDENTS = 5000
MAX_NAME = 150
MAX_DETAIL = 100
HEADER_SEARCH = 30

# For each detail, the headings that may hold it, best first. Canvas's own "ID" is an internal
# number, so it ranks below the school's.
HEADINGS = {
    "name": "fullname studentname student name names students learner pupil 姓名 学生姓名 學生姓名",
    "given": "firstname givenname givennames forename first 名",
    "family": "surname lastname familyname last 姓",
    "number": "sisuserid sisid idnumber studentid studentnumber studentno id 学号 學號",
    "login": "sisloginid loginid username",
    "email": "emailaddress email mail 邮箱 电子邮件 電子郵件",
    "group": "section sections group groups class 班级 班級",
}
_NOT_STUDENTS = {"points possible", "test student", "total", "average", "overall average"}
_FAMILY_NAME_FIRST = regex.compile(r"[\p{Han}\p{Hangul}\p{Hiragana}\p{Katakana}ー]+")
_ROUNDED_NUMBER = re.compile(r"\d([.,]\d+)?E\+\d+", re.IGNORECASE)


@dataclass(frozen=True)
class Entry:
    row: int
    name: str
    number: str = ""
    email: str = ""
    group: str = ""


@dataclass(frozen=True)
class Skipped:
    row: int
    text: str
    reason: str


@dataclass(frozen=True)
class Roster:
    entries: tuple[Entry, ...]
    skipped: tuple[Skipped, ...]


def read_roster(data: bytes, name: str) -> Roster:
    rows = read_rows(data, name, max_rows=MAX_STUDENTS + HEADER_SEARCH)
    header = max(rows[:HEADER_SEARCH], key=lambda row: len(_columns(row)))
    columns = _columns(header)
    if not columns:
        raise InputError(
            _(
                "%s has no column of names. Put the heading “Name”, or “First name” and "
                "“Surname”, above the students. In a workbook, they must be on the first sheet."
            )
            % name
        )
    if len(header.cells) == 1:
        # In a list of names alone, the comma of "Lin, Mei" separates nothing.
        rows = [Row(row.number, (", ".join(row.cells),)) for row in rows]
    entries: list[Entry] = []
    skipped = []
    seen: dict[tuple[str, str], Entry] = {}
    for row in rows[rows.index(header) + 1 :]:
        entry = _entry(row, columns)
        earlier = seen.get(_identity(entry))
        if row.cells == header.cells:
            reason = _("The headings are repeated here.")
        else:
            reason = _fault(entry) or (_repeat(entry, earlier) if earlier else "")
        if reason:
            skipped.append(Skipped(row.number, " · ".join(filter(None, row.cells))[:120], reason))
        else:
            entries.append(entry)
            seen[_identity(entry)] = entry
    if len(entries) > MAX_STUDENTS:
        raise InputError(_("%s has more than 5,000 students.") % name)
    if not entries and not skipped:
        raise InputError(_("%s has headings but no students.") % name)
    return Roster(tuple(entries), tuple(skipped))


def name_key(name: str) -> str:
    return plain(name).casefold()


def _columns(row: Row) -> dict[str, int]:
    """Where each detail is if this row is the header; empty if it names no names."""
    headings = [re.sub(r"[\W_]", "", cell.casefold()) for cell in row.cells]
    columns = {}
    for detail, known in HEADINGS.items():
        if found := [heading for heading in known.split() if heading in headings]:
            columns[detail] = headings.index(found[0])
    if "name" in columns and "family" in columns:
        # Beside "Surname", "Name" is the given name.
        if "given" not in columns and headings[columns["name"]] == "name":
            columns["given"] = columns["name"]
        if "given" in columns:
            del columns["name"]
    return columns if columns.keys() & {"name", "given", "family"} else {}


def _entry(row: Row, columns: dict[str, int]) -> Entry:
    def cell(detail: str) -> str:
        return row.cell(columns.get(detail))

    if cell("name").count(",") == 1:
        family, given = cell("name").split(",")
        name = _whole_name(given.strip(), family.strip())
    else:
        name = cell("name") or _whole_name(cell("given"), cell("family"))
    number = (cell("number") or cell("login")).removeprefix("'")
    if formula := re.fullmatch(r'="(.*)"', number):
        number = formula[1]
    return Entry(row.number, name.replace("’", "'"), number, cell("email").lower(), cell("group"))


def _whole_name(given: str, family: str) -> str:
    if _FAMILY_NAME_FIRST.fullmatch(family + given):
        return family + given
    return f"{given} {family}".strip()


def _identity(entry: Entry) -> tuple[str, str]:
    if entry.number:
        return "number", entry.number.casefold()
    return entry.email, name_key(entry.name)


def _fault(entry: Entry) -> str:
    if not regex.search(r"\p{L}", entry.name):
        return _("There is no name.")
    if name_key(entry.name) in _NOT_STUDENTS:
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
