"""A list's rows as entries: a phrase, a paraphrase and a weight."""

import re
from collections.abc import Iterator

import regex
from openpyxl.utils import get_column_letter

from paraphrase_engine.code_pages import WrongCodePage, label
from paraphrase_engine.english.spans import MAX_PHRASE_WORDS, plain
from paraphrase_engine.errors import InputError
from paraphrase_engine.library.files import InputFile
from paraphrase_engine.library.formats.own_list.headings import Columns
from paraphrase_engine.library.formats.own_list.layout import NUMBER, lay_out, quoted
from paraphrase_engine.library.formats.reader import Reader
from paraphrase_engine.library.keys import table_key
from paraphrase_engine.library.languages import guess_language
from paraphrase_engine.spreadsheets import Row, Table, read_table

MAX_ROWS = 500_000
MAX_BYTES = 30 * 2**20
_SHOWN_ROWS = 5
_OTHER_SCRIPT = regex.compile(r"[\p{L}--\p{Latin}]", regex.V1)
_SEVERAL = re.compile(r"[;,|] ?(?!\d)| / |^(\S+)/(?=\S+$)")


def _weight(cell: str) -> float | None:
    if not cell:
        return None
    if not (match := NUMBER.fullmatch(cell)):
        raise ValueError(f"the weight {cell[:40]!r} is not a number of 0 or more")
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", cell):
        raise ValueError(f"the weight {cell!r} is ambiguous: write it with a point, or no comma")
    value = float(match[1].replace(",", ".") + (match[2] or "")) / (100 if match[3] else 1)
    if value > 1e15:
        raise ValueError(f"the weight {cell[:40]!r} is too large")
    return value


def _key(cell: str) -> str:
    key = table_key(cell.strip(" .!?…,;:\"“”'‘’"))
    if not key or _OTHER_SCRIPT.search(key):
        raise ValueError(f"{cell[:40]!r} holds something other than English words")
    if len(key.split()) > MAX_PHRASE_WORDS:
        raise ValueError(f"{cell[:40]!r} is longer than {MAX_PHRASE_WORDS} words")
    return key


def pairs_in(phrase_cell: str, paraphrase_cell: str) -> list[tuple[str, str]]:
    """Either may hold several. Raises ValueError, which names the cause."""

    def keys(*lines: str) -> list[str]:
        parts = (part for line in lines for part in _SEVERAL.split(line))
        return [_key(part) for part in parts if part and part.strip()]

    phrases = keys(phrase_cell.replace("\n", " "))
    paraphrases = keys(*paraphrase_cell.split("\n"))
    if not (phrases and paraphrases):
        raise ValueError("the phrase or its paraphrase is missing")
    return [(phrase, paraphrase) for phrase in phrases for paraphrase in paraphrases]


def _entries(row: Row, columns: Columns) -> list[tuple[str, str, float | None]]:
    pairs = pairs_in(row.cell(columns.phrase), "\n".join(map(row.cell, columns.paraphrases)))
    weight = _weight(plain(row.cell(columns.weight)))
    return [(*pair, weight) for pair in pairs]


def is_workbook(file: InputFile) -> bool:
    return file.head.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def _content(reader: Reader, file: InputFile) -> bytes:
    """The file as it is, or in UTF-8 if its encoding was given. Stops just past the limit."""
    text = (f"{line}\n".encode() for _, line in reader.lines(file))
    data = bytearray()
    for block in text if reader.given_encoding and not is_workbook(file) else reader.blocks(file):
        data += block
        if len(data) > MAX_BYTES:
            break
    return bytes(data)


def _note_source(reader: Reader, file: InputFile, table: Table) -> None:
    if table.other_sheets:
        titles = ", ".join(f"“{title}”" for title in table.other_sheets)
        reader.notes.append(f"{file.name}: only the first sheet was read, and not {titles}.")
    code_page = table.code_page or ("" if is_workbook(file) else reader.given_code_page)
    in_doubt = (row for row in table.rows if not all(map(str.isascii, row.cells)))
    if code_page and (row := next(in_doubt, None)):
        reader.code_page = code_page
        reader.notes.append(
            f"{file.name} is not Unicode. It was read as {label(code_page)}, in which row "
            f"{row.number} is {quoted(', '.join(row.cells), 200)}. "
            "If that looks wrong, choose another encoding."
        )


def _check_english(name: str, rows: list[Row], columns: Columns, assumed: str) -> None:
    for column in (columns.phrase, columns.paraphrases[0]):
        cells = [row.cell(column) for row in rows[:1000]]
        text = "".join(cells)
        # Any bytes look like Western letters, but English has few beyond ASCII.
        if assumed and len(text.encode("ascii", "ignore")) < len(text) / 2:
            raise WrongCodePage(name, assumed)
        if text and guess_language(cells) != "en":
            raise InputError(
                f"{name}: column {get_column_letter(column + 1)} is not English. If it holds "
                "translations, save the file as CSV or TSV with no header."
            )


def _filled_in(reader: Reader, name: str, rows: list[Row], columns: Columns) -> list[Row]:
    """A list such as Not found is meant to be filled in only in part."""
    filled = [row for row in rows if any(map(row.cell, columns.paraphrases))]
    if not filled:
        raise InputError(f"{name} has no paraphrases. Write one beside a phrase, at least.")
    if len(filled) < len(rows):
        blank = [str(row.number) for row in rows if not any(map(row.cell, columns.paraphrases))]
        shown = ", ".join(blank[:_SHOWN_ROWS] + ["…"] * (len(blank) > _SHOWN_ROWS))
        reader.notes.append(
            f"{name}: rows left out because they have no paraphrase: {len(blank):,} (row {shown})."
        )
    return filled


def read_own_list(reader: Reader, file: InputFile) -> Iterator[tuple[str, str, float]]:
    """A missing weight is 1. If any is above 1, all are divided by the largest."""
    skipped_before = reader.skipped_count
    content = _content(reader, file)
    table = read_table(content, file.name, max_rows=MAX_ROWS, max_bytes=MAX_BYTES, keep_lines=True)
    undecodable = reader.skipped_count - skipped_before
    _note_source(reader, file, table)
    layout = lay_out(
        f"The first sheet of {file.name}" if table.other_sheets else file.name, table.rows
    )
    reader.notes += layout.notes
    rows = _filled_in(reader, file.name, layout.rows, layout.columns)
    _check_english(file.name, rows, layout.columns, table.code_page)
    entries = []
    for row in rows:
        try:
            entries += _entries(row, layout.columns)
        except ValueError as cause:
            reader.skip(file, row.number, str(cause), unit="row")
    reader.judge(file, len(rows) + undecodable)
    scale = max([1.0, *(weight for *_, weight in entries if weight)])
    for phrase, paraphrase, weight in entries:
        if weight != 0:
            yield phrase, paraphrase, 1.0 if weight is None else weight / scale
