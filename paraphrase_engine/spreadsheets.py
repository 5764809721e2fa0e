"""Read CSV, TSV and XLSX as people save them, and write files that a spreadsheet opens safely."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

import openpyxl
import regex
from openpyxl.cell import WriteOnlyCell
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from paraphrase_engine.code_pages import decode
from paraphrase_engine.errors import InputError
from paraphrase_engine.office.package import DAMAGE, TooComplex
from paraphrase_engine.office.workbook import MAX_COLUMNS, Records, Workbook

Value = str | int | float | None

MAX_BYTES = 10 * 2**20
XLSX_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

# The work that a file may take grows with the rows that its reader allows.
_FEWEST_ROWS_BUDGETED = 5000
_CELLS_PER_ROW = 100
_WORKBOOK_BUDGET_PER_ROW = 80
_MAX_LINES = 2**20
_MAX_CELL_CHARACTERS = 2**17
_LINE = re.compile(r"[^\r\n]+(?:\r\n?|\n)?|\r\n?|\n")
# Normalising a run of accents takes time by the square of its length.
_PILED_MARKS = regex.compile(r"(\p{M}{30})\p{M}+")
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?\s*$', re.IGNORECASE)
_CONTROL = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f\u200b\ufeff]")
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r\n]")
_NOT_XML = re.compile(ILLEGAL_CHARACTERS_RE.pattern + r"|[\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class Row:
    """`number` is the row's number in a spreadsheet program. Cells are trimmed text."""

    number: int
    cells: tuple[str, ...]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


@dataclass(frozen=True)
class Table:
    # Every row that holds something, titles and header included.
    rows: list[Row]
    # What a text file was read as. Empty for Unicode and for a workbook.
    code_page: str = ""
    # The titles of a workbook's sheets that hold something, and were not read.
    other_sheets: tuple[str, ...] = ()


def read_table(
    data: bytes,
    name: str,
    *,
    max_rows: int,
    max_bytes: int = MAX_BYTES,
    code_page: str = "",
    keep_lines: bool = False,
) -> Table:
    """`name` is used in messages. `code_page` is for a text file that is not Unicode.

    A line break in a cell becomes a space, unless `keep_lines` is set.
    """
    if len(data) > max_bytes:
        raise InputError(f"{name} is larger than {max_bytes // 2**20} MB.")
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(f"{name} is an old or locked Excel file. Save it as .xlsx or CSV.")
    if not data.startswith(b"PK\x03\x04"):
        decoded = decode(data, name, code_page)
        records = _text_records(decoded.text, name, _CELLS_PER_ROW * _budgeted(max_rows))
        return Table(_rows(records, name, max_rows, max_bytes, keep_lines), decoded.code_page)
    try:
        workbook = Workbook(data, _WORKBOOK_BUDGET_PER_ROW * _budgeted(max_rows))
        rows = _rows(workbook.records(), name, max_rows, max_bytes, keep_lines)
        return Table(rows, other_sheets=workbook.other_sheets())
    except TooComplex as error:
        raise _too_much(name) from error
    except DAMAGE as error:
        raise InputError(f"{name} is damaged, or is not an .xlsx workbook.") from error


def _budgeted(max_rows: int) -> int:
    return max(max_rows, _FEWEST_ROWS_BUDGETED)


def _rows(
    records: Records, name: str, max_rows: int, max_characters: int, keep_lines: bool
) -> list[Row]:
    rows = []
    cell_count = characters = 0
    for number, record in records:
        # A workbook can show one long text in every cell.
        cell_count, characters = cell_count + len(record), characters + sum(map(len, record))
        if cell_count > _CELLS_PER_ROW * _budgeted(max_rows) or characters > max_characters:
            raise _too_much(name)
        if max(map(len, record)) > _MAX_CELL_CHARACTERS:
            raise InputError(f"{name}, row {number}: a cell is far too long.")
        cells = [cell and _tidy(cell, keep_lines) for cell in record]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append(Row(number, tuple(cells)))
        if len(rows) > max_rows:
            raise InputError(f"{name} has more than {max_rows:,} rows.")
    if not rows:
        raise InputError(f"{name} is empty.")
    return rows


def write_csv(rows: Iterable[Sequence[Value]]) -> bytes:
    """UTF-8 with one BOM, for Excel. Text that could run as a formula gains an apostrophe."""
    text = io.StringIO()
    csv.writer(text).writerows([_csv_value(value) for value in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def write_xlsx(sheets: Mapping[str, Iterable[Sequence[Value]]]) -> bytes:
    """One sheet for each table, whose first row is its header."""
    workbook = openpyxl.Workbook(write_only=True)
    for title, table in sheets.items():
        sheet = workbook.create_sheet(title)
        sheet.freeze_panes = "A2"
        rows = iter(table)
        header = [_text_cell(sheet, str(value)) for value in next(rows, ())]
        for column, cell in enumerate(header, start=1):
            cell.font = Font(bold=True)
            sheet.column_dimensions[get_column_letter(column)].width = max(14, len(cell.value) + 3)
        sheet.append(header)
        for row in rows:
            sheet.append([_xlsx_value(sheet, value) for value in row])
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()


def _too_much(name: str) -> InputError:
    return InputError(
        f"{name} has too many cells, or too much formatting. "
        "Copy the columns that are needed into a new file, and save that as CSV."
    )


def _tidy(cell: str, keep_lines: bool = False) -> str:
    if keep_lines and "\n" in cell:
        return "\n".join(filter(None, map(_tidy, cell.split("\n"))))
    if not cell.isascii():
        cell = unicodedata.normalize("NFC", _PILED_MARKS.sub(r"\1", cell))
    return " ".join(_CONTROL.sub("", cell).split())


def _text_records(text: str, name: str, max_cells: int) -> Records:
    top = [line[0][:10_000] for line in islice(_LINE.finditer(text), 200)]
    start = 0
    if top and (declared := _SEPARATOR_LINE.match(top[0])):
        separator, start = declared[1], len(top[0])
    else:
        separator = max("\t;,", key=lambda candidate: _regularity(top, candidate))
        # Moodle offers colons too. A title such as "Class: 3B" and times of day do not count.
        if top and top[0].count(":") > 1 and separator not in top[0]:
            separator = max((separator, ":"), key=lambda candidate: _regularity(top, candidate))
    # Excel may save a million empty rows below the table.
    end = len(text.rstrip(f"{separator}\r\n"))
    line_count = max(text.count(line_end, 0, end) for line_end in "\r\n")
    if text.count(separator, 0, end) > max_cells or line_count > _MAX_LINES:
        raise _too_much(name)
    lines = (line[0] for line in _LINE.finditer(text, start, end))
    records = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    read = 0
    try:
        for read, record in enumerate(records, start=1):
            if any(record):
                yield read, record[:MAX_COLUMNS]
    except csv.Error as error:
        raise InputError(
            f"{name}, row {read + 1}: a quotation mark is not closed, or a cell is far too long."
        ) from error


def _regularity(lines: list[str], separator: str) -> int:
    """How many separators stand in rows of the commonest width."""
    widths = Counter(
        len(next(csv.reader([line], delimiter=separator, skipinitialspace=True), []))
        for line in lines
    )
    return max(((width - 1) * count for width, count in widths.items() if width), default=0)


def _csv_value(value: Value) -> Value:
    if not isinstance(value, str):
        return value
    text = value.replace("\ufeff", "")
    return f"'{text}" if _FORMULA.match(text) else text


def _xlsx_value(sheet: Any, value: Value) -> Any:
    if not isinstance(value, str):
        return value
    text = _NOT_XML.sub("", value)
    # openpyxl would store these as a formula or an error code.
    return _text_cell(sheet, text) if text.startswith(("=", "#")) else text


def _text_cell(sheet: Any, text: str) -> Any:
    cell = WriteOnlyCell(sheet, _NOT_XML.sub("", text))
    cell.data_type = "s"
    return cell
