"""The cells of an .xlsx workbook, as a spreadsheet program shows them.

openpyxl would build every style, rule and name in the file first, at a cost that has no bound.
"""

from collections.abc import Iterator
from itertools import chain

from lxml import etree
from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format
from openpyxl.utils import column_index_from_string
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel
from openpyxl.utils.escape import unescape

from paraphrase_engine.office.package import LINK_ID, Package, linked

# One stray cell can make a sheet as wide as Excel allows.
MAX_COLUMNS = 1000
_MAX_FORMAT_CHARACTERS = 50
_LAST_DAY = 2_900_000
_S = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"

Records = Iterator[tuple[int, list[str]]]


class Workbook:
    def __init__(self, data: bytes, budget: int) -> None:
        self._package = package = Package(data, budget)
        main = linked(package.links(), "officeDocument") or "xl/workbook.xml"
        book, links = package.xml(main), package.links(main)
        if book.tag != _S + "workbook":
            raise ValueError("This is another kind of Office file.")
        strings, styles = linked(links, "sharedStrings"), linked(links, "styles")
        self._strings = list(map(_text, package.elements(strings, _S + "si"))) if strings else []
        self._formats = _number_formats(package.xml(styles)) if styles else []
        from_1904 = any(each.get("date1904") in ("1", "true") for each in book)
        self._epoch = MAC_EPOCH if from_1904 else WINDOWS_EPOCH
        parts = {link.id: link.part for link in links if link.kind == "worksheet"}
        self._unread = (
            (sheet.get("name", "")[:100], parts[sheet.get(LINK_ID)])
            for sheet in book.iter(_S + "sheet")
            if sheet.get("state", "visible") == "visible" and sheet.get(LINK_ID) in parts
        )

    def records(self) -> Records:
        """The numbered rows that hold something, from the first visible sheet that has any."""
        for _, part in self._unread:
            records = self._records(part)
            if first := next(records, None):
                return chain([first], records)
        return iter(())

    def other_sheets(self) -> tuple[str, ...]:
        """The titles of the visible sheets after that one which hold something too."""
        return tuple(title for title, part in self._unread if any(self._records(part)))

    def _records(self, part: str) -> Records:
        number = 0
        for row in self._package.elements(part, _S + "row"):
            number = int(float(row.get("r", number + 1)))
            if cells := self._cells(row):
                yield number, [cells.get(column, "") for column in range(1, max(cells) + 1)]

    def _cells(self, row: etree._Element) -> dict[int, str]:
        cells, column = {}, 0
        for cell in row:
            letters = cell.get("r", "").rstrip("0123456789")
            column = column_index_from_string(letters) if letters else column + 1
            if column <= MAX_COLUMNS and len(cell) and (shown := self._shown(cell)):
                cells[column] = shown
        return cells

    def _shown(self, cell: etree._Element) -> str:
        kind = cell.get("t", "n")
        if kind == "inlineStr":
            return _text(cell)
        value = next((each.text or "" for each in cell.iterchildren(_S + "v")), "")
        if not value or kind not in ("s", "b", "n"):
            return value
        if kind != "n":
            return self._strings[int(value)] if kind == "s" else str(value == "1")
        number, style = float(value), int(cell.get("s") or 0)
        code, is_date = self._formats[style] if style < len(self._formats) else ("", False)
        if is_date and 0 <= number < _LAST_DAY:
            return str(from_excel(number, self._epoch))
        if not number.is_integer():
            return str(number)
        # A student number is often stored as 123 and shown, by its format, as 00123.
        digits = value if value.isdecimal() else str(int(number))
        return digits.zfill(len(code) if set(code) == {"0"} else 0)


def _text(element: etree._Element) -> str:
    """Without the phonetic guides that Excel keeps beside Japanese names."""
    texts = (each for each in element.iter(_S + "t") if each.getparent().tag != _S + "rPh")
    return unescape("".join(each.text or "" for each in texts))


def _number_formats(styles: etree._Element) -> list[tuple[str, bool]]:
    """For each style of cell, its format and whether that shows a date."""
    codes = {str(number): code for number, code in BUILTIN_FORMATS.items()} | {
        each.get("numFmtId"): each.get("formatCode", "")[:_MAX_FORMAT_CHARACTERS]
        for each in styles.iterfind(f"{_S}numFmts/*")
    }
    formats = {number: (code, is_date_format(code)) for number, code in codes.items()}
    cell_styles = styles.iterfind(f"{_S}cellXfs/*")
    return [formats.get(each.get("numFmtId", "0"), ("", False)) for each in cell_styles]
