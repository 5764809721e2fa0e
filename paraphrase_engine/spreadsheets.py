"""Read CSV, TSV and XLSX as people save them, and write files that a spreadsheet opens safely."""

import csv
import io
import re
import unicodedata
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import islice
from typing import Any

import openpyxl
from openpyxl.cell import WriteOnlyCell
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from paraphrase_engine.code_pages import decode
from paraphrase_engine.errors import InputError

Value = str | int | float | None

MAX_BYTES = 10 * 2**20
# A workbook's XML is many times longer than the table that it holds.
UNPACKED_ALLOWANCE = 10
XLSX_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

# One stray cell can make a sheet as wide, or as long, as Excel allows.
_MAX_COLUMNS = 1000
_LAST_ROW = 2**20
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
    code_page: str


def read_rows(data: bytes, name: str, *, max_rows: int, max_bytes: int = MAX_BYTES) -> list[Row]:
    table = read_table(data, name, max_rows=max_rows, max_bytes=max_bytes)
    if table.code_page:
        raise InputError(f"{name} is not UTF-8. Save the file as .xlsx or “CSV UTF-8”.")
    return table.rows


def read_table(
    data: bytes, name: str, *, max_rows: int, max_bytes: int = MAX_BYTES, code_page: str = ""
) -> Table:
    """`name` is used in messages. `code_page` is for a text file that is not Unicode."""
    if len(data) > max_bytes:
        raise InputError(f"{name} is larger than {max_bytes // 2**20} MB.")
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(f"{name} is an old or locked Excel file. Save it as .xlsx or CSV.")
    if data.startswith(b"PK\x03\x04"):
        records, code_page = _workbook_records(data, name, max_bytes * UNPACKED_ALLOWANCE), ""
    else:
        decoded = decode(data, name, code_page)
        records, code_page = _text_records(decoded.text, name), decoded.code_page
    rows = []
    for number, record in enumerate(records, start=1):
        if not any(record):
            continue
        cells = [_tidy(cell) for cell in record[:_MAX_COLUMNS]]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append(Row(number, tuple(cells)))
        if len(rows) > max_rows:
            raise InputError(f"{name} has more than {max_rows:,} rows.")
    if not rows:
        raise InputError(f"{name} is empty.")
    return Table(rows, code_page)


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


def _tidy(cell: str) -> str:
    return " ".join(_CONTROL.sub("", unicodedata.normalize("NFC", cell)).split())


def _text_records(text: str, name: str) -> Iterator[list[str]]:
    lines = io.StringIO(text, newline="").readlines()
    if lines and (declared := _SEPARATOR_LINE.match(lines[0])):
        separator, lines = declared[1], lines[1:]
    else:
        separator = max("\t;,", key=lambda candidate: _regularity(lines, candidate))
    read = 0
    try:
        for record in csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True):
            yield record
            read += 1
    except csv.Error as error:
        raise InputError(
            f"{name}, row {read + 1}: a quotation mark is not closed, or a cell is far too long."
        ) from error


def _regularity(lines: list[str], separator: str) -> int:
    """How many separators stand in rows of the commonest width."""
    sample = (line[:10_000] for line in islice(lines, 200))
    widths = Counter(
        len(next(csv.reader([line], delimiter=separator, skipinitialspace=True), []))
        for line in sample
    )
    return max(((width - 1) * count for width, count in widths.items() if width), default=0)


def _workbook_records(data: bytes, name: str, max_unpacked: int) -> Iterator[list[str]]:
    """The first visible sheet that holds something."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > max_unpacked:
                raise InputError(f"{name} unpacks to more than {max_unpacked // 2**20} MB.")
        workbook = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        with closing(workbook):
            for sheet in workbook.worksheets:
                # Some programs record a wrong size, which would cut the table short.
                sheet.reset_dimensions()
                values = sheet.iter_rows(max_row=_LAST_ROW, values_only=True)
                if sheet.sheet_state == "visible" and any(map(any, values)):
                    for row in sheet.iter_rows(max_row=_LAST_ROW):
                        yield [_shown(cell) for cell in row[:_MAX_COLUMNS]]
                    return
    except (zipfile.BadZipFile, zlib.error, LookupError, OSError, SyntaxError, ValueError) as error:
        raise InputError(f"{name} is damaged, or is not an .xlsx workbook.") from error


def _shown(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if type(value) in (int, float) and value == int(value):
        # A student number is often stored as 123 and shown, by its format, as 00123.
        digits = len(cell.number_format) if set(cell.number_format) == {"0"} else 0
        return str(int(value)).zfill(digits)
    return str(value)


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
