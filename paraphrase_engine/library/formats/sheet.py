"""A teacher's own list: phrase, paraphrase and an optional weight, in CSV, TSV or XLSX."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import regex

from paraphrase_engine.english.spans import MAX_PHRASE_WORDS, plain
from paraphrase_engine.errors import InputError
from paraphrase_engine.library.files import InputFile
from paraphrase_engine.library.formats.reader import Reader
from paraphrase_engine.library.keys import table_key
from paraphrase_engine.library.languages import guess_language
from paraphrase_engine.spreadsheets import Row, read_rows

MAX_ROWS = 500_000
MAX_BYTES = 30 * 2**20
ROWS_ABOVE_HEADER = 15
_WIDE_TITLES = 5


def _heading(nouns: str) -> re.Pattern[str]:
    """A whole cell such as "Suggested paraphrase 2 (optional)", but not "in other words"."""
    word = rf"(?:(?:{nouns})s?|{_QUALIFIERS})"
    return re.compile(rf"(?=.*\b(?:{nouns})s?\b){word}(?: {word})*")


_QUALIFIERS = r"\d+|or|english|target|original|source|suggested|new|my|better|phrase|word|text"
_PHRASE = _heading("phrase|word|expression|term|original|source|english|instead of|target")
_PARAPHRASE = _heading("paraphrase|synonym|alternative|replacement|suggestion|substitute|target")
_WEIGHT = _heading("weight|score|prob|probability|strength|rating|confidence")
_NUMBER = re.compile(r"\+?(\d+(?:[.,]\d*)?|[.,]\d+)([eE][-+]?\d+)? ?(%?)")
_OTHER_SCRIPT = regex.compile(r"[\p{L}--\p{Latin}]", regex.V1)
_SEVERAL = re.compile(r"[;,|] ?(?!\d)| / |^(\S+)/(?=\S+$)")


@dataclass(frozen=True)
class Columns:
    phrase: int
    paraphrases: tuple[int, ...]
    weight: int | None


def named_columns(cells: Sequence[str]) -> Columns | None:
    """The columns that a header row names, or None if it is not a header."""
    names = [
        " ".join(re.findall(r"[^\W\d_]+|\d+", cell.lower().partition("(")[0])) for cell in cells
    ]
    weights = [i for i, name in enumerate(names) if _WEIGHT.fullmatch(name)]
    paraphrases = [i for i, name in enumerate(names) if _PARAPHRASE.fullmatch(name)]
    # "Target phrase" beside "Paraphrase" is the phrase.
    if len(paraphrases) > 1 and "target" in names[paraphrases[0]]:
        del paraphrases[0]
    phrases = [i for i, name in enumerate(names) if _PHRASE.fullmatch(name)]
    phrases = [i for i in phrases if i not in paraphrases]
    if not (phrases and paraphrases):
        return None
    return Columns(phrases[0], tuple(paraphrases), next(iter(weights), None))


def _layout(name: str, rows: list[Row]) -> tuple[Columns, list[Row]]:
    """The columns, and the rows below any titles and header."""
    for index, row in enumerate(rows[:ROWS_ABOVE_HEADER]):
        # Below a run of entries, "word, term" is one more entry.
        entries_above = sum(len(each.cells) > 1 for each in rows[:index])
        if entries_above <= _WIDE_TITLES and (columns := named_columns(row.cells)):
            return columns, [each for each in rows[index + 1 :] if each.cells != row.cells]
    wide = [row for row in rows if sum(map(bool, row.cells)) > 1]
    words: list[int] = []
    numbers: list[int] = []
    for column in range(max((len(row.cells) for row in wide), default=0)):
        if filled := [row.cell(column) for row in wide if row.cell(column)]:
            numeric = sum(bool(_NUMBER.fullmatch(cell)) for cell in filled) >= len(filled) / 2
            (numbers if numeric else words).append(column)
    if len(words) < 2:
        raise InputError(f"{name} needs two columns: the phrase, and its paraphrase.")
    weight = next((column for column in numbers if column > words[1]), None)
    first = rows.index(wide[0])
    unknown_header = wide[0].cell(weight) and not _NUMBER.fullmatch(wide[0].cell(weight))
    return Columns(words[0], (words[1],), weight), rows[first + bool(unknown_header) :]


def _weight(cell: str) -> float | None:
    if not cell:
        return None
    if not (match := _NUMBER.fullmatch(cell)):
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


def _entries(row: Row, columns: Columns) -> list[tuple[str, str, float | None]]:
    def keys(cell: str) -> list[str]:
        return [_key(part) for part in _SEVERAL.split(cell) if part and part.strip()]

    phrases = keys(row.cell(columns.phrase))
    paraphrases = [key for column in columns.paraphrases for key in keys(row.cell(column))]
    if not (phrases and paraphrases):
        raise ValueError("the phrase or its paraphrase is missing")
    weight = _weight(plain(row.cell(columns.weight)))
    return [(phrase, paraphrase, weight) for phrase in phrases for paraphrase in paraphrases]


def is_workbook(file: InputFile) -> bool:
    return file.head.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def _content(reader: Reader, file: InputFile) -> bytes:
    """A workbook as it is, and text in UTF-8. Stops just past the limit."""
    text = (f"{line}\n".encode() for _, line in reader.lines(file))
    data = bytearray()
    for block in reader.blocks(file) if is_workbook(file) else text:
        data += block
        if len(data) > MAX_BYTES:
            break
    return bytes(data)


def read_sheet(reader: Reader, file: InputFile) -> Iterator[tuple[str, str, float]]:
    """A missing weight is 1. If any is above 1, all are divided by the largest."""
    skipped_before = reader.skipped_count
    rows = read_rows(_content(reader, file), file.name, max_rows=MAX_ROWS, max_bytes=MAX_BYTES)
    undecodable = reader.skipped_count - skipped_before
    columns, rows = _layout(file.name, rows)
    for column in (columns.phrase, columns.paraphrases[0]):
        cells = [row.cell(column) for row in rows[:1000]]
        if any(cells) and guess_language(cells) != "en":
            raise InputError(
                f"{file.name}: column {column + 1} is not English. If it holds translations, "
                "save the file as CSV or TSV with no header."
            )
    entries = []
    for row in rows:
        try:
            entries += _entries(row, columns)
        except ValueError as cause:
            reader.skip(file, row.number, str(cause), unit="row")
    reader.judge(file, len(rows) + undecodable)
    scale = max([1.0, *(weight for *_, weight in entries if weight)])
    for phrase, paraphrase, weight in entries:
        if weight != 0:
            yield phrase, paraphrase, 1.0 if weight is None else weight / scale
