"""Which columns of a teacher's own list hold what. Whatever is assumed or left out is noted."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from openpyxl.utils import get_column_letter

from paraphrase_engine.english.spans import MAX_PHRASE_WORDS
from paraphrase_engine.errors import InputError
from paraphrase_engine.library.formats.own_list.headings import (
    Columns,
    named_columns,
    names_paraphrases,
    names_phrases,
    names_something_else,
)
from paraphrase_engine.library.languages import guess_language
from paraphrase_engine.spreadsheets import Row

ROWS_ABOVE_HEADER = 15
NUMBER = re.compile(r"\+?(\d+(?:[.,]\d*)?|[.,]\d+)([eE][-+]?\d+)? ?(%?)")
_WIDE_TITLES = 5
_SAMPLE_CELLS = 1000
# A part of speech or a level, as dictionaries abbreviate them.
_LABEL = re.compile(
    r"\(?(?:[abc][12]\+?|n|v|(?:phrasal )?verb|noun|adj(?:ective)?|adv(?:erb)?|prep(?:osition)?"
    r"|conj(?:unction)?|phr(?:ase)?|idiom|(?:in)?formal)\.?\)?",
    re.IGNORECASE,
)
_ADVICE = "Put the heading “phrase” above the phrases, and “paraphrase” above their paraphrases."


@dataclass(frozen=True)
class Layout:
    columns: Columns
    # Those below any titles and header.
    rows: list[Row]
    notes: list[str]


def quoted(cell: str, limit: int = 40) -> str:
    return "“{}”".format(cell[:limit].replace("\n", " "))


def lay_out(name: str, rows: list[Row]) -> Layout:
    for index, row in enumerate(rows[:ROWS_ABOVE_HEADER]):
        # Below a run of entries, "word, term" is one more entry.
        entries_above = sum(len(each.cells) > 1 for each in rows[:index])
        if entries_above <= _WIDE_TITLES and (columns := named_columns(row.cells)):
            return _under_header(name, row, columns, rows[index + 1 :], [])
    wide = [row for row in rows if sum(map(bool, row.cells)) > 1]
    if wide[1:] and _is_header(wide[0], wide[1:]):
        below = rows[rows.index(wide[0]) + 1 :]
        columns = _columns_under_unknown_header(name, wide[0], wide[1:])
        note = f"{name}: row {wide[0].number} was taken for headings, and {_assumed(columns)}"
        return _under_header(name, wide[0], columns, below, [note])
    return _without_header(name, wide, rows)


def _filled(rows: list[Row]) -> dict[int, list[str]]:
    """The first cells of each column that has any, from left to right."""
    columns: dict[int, list[str]] = {}
    for row in rows:
        for column, cell in enumerate(row.cells):
            if cell and len(cells := columns.setdefault(column, [])) < _SAMPLE_CELLS:
                cells.append(cell)
    return dict(sorted(columns.items()))


def _mostly(pattern: re.Pattern[str], cells: Sequence[str]) -> bool:
    return sum(bool(pattern.fullmatch(cell)) for cell in cells) >= len(cells) / 2


def _word_columns(filled: dict[int, list[str]]) -> list[int]:
    words = [column for column, cells in filled.items() if not _mostly(NUMBER, cells)]
    unlabelled = [column for column in words if not _mostly(_LABEL, filled[column])]
    return unlabelled if len(unlabelled) > 1 else words


def _weight_column(filled: dict[int, list[str]], after: int) -> int | None:
    return next((n for n, cells in filled.items() if n > after and _mostly(NUMBER, cells)), None)


def _could_be_paraphrases(cells: list[str]) -> bool:
    """Not numbers, labels, example sentences or translations."""
    sentences = sum(
        cell[-1] in ".!?" or len(re.split("[,;\n]", cell)[0].split()) > MAX_PHRASE_WORDS
        for cell in cells
    )
    return not (
        any(map(NUMBER.fullmatch, cells))
        or _mostly(_LABEL, cells)
        or sentences >= len(cells) / 2
        or (len(cells) > 5 and len(set(cells)) < len(cells) / 3)
        or guess_language(cells) != "en"
    )


def _widened(columns: Columns, filled: dict[int, list[str]], headings: Row) -> Columns:
    """Paraphrases may run on to the right, into columns that have no heading."""
    paraphrases = list(columns.paraphrases)
    for column, cells in filled.items():
        free = column not in (columns.phrase, *paraphrases) and not headings.cell(column)
        if free and column - 1 in paraphrases and _could_be_paraphrases(cells):
            paraphrases.append(column)
    return replace(columns, paraphrases=tuple(sorted(paraphrases)))


def _is_header(first: Row, others: list[Row]) -> bool:
    """For a first row that does not name both the phrases and the paraphrases."""
    filled = _filled(others)
    words = [cell for cell in first.cells if cell and not NUMBER.fullmatch(cell)]
    above_numbers = (first.cell(n) for n, cells in filled.items() if _mostly(NUMBER, cells))
    below = [cell for column in _word_columns(filled)[:2] for cell in filled[column]]
    lower_case_below = sum(cell[0].islower() for cell in below) > 0.8 * len(below)
    return (
        any(names_phrases(cell) or names_paraphrases(cell) for cell in words)
        or any(map(names_something_else, words[1:]))
        or any(cell in words for cell in above_numbers)
        or (lower_case_below and not any(cell[0].islower() for cell in words))
        or guess_language(words) != "en"
    )


def _columns_under_unknown_header(name: str, header: Row, rows: list[Row]) -> Columns:
    filled = _filled(rows)
    words = [
        column
        for column in _word_columns(filled)
        if header.cell(column) and not names_something_else(header.cell(column))
    ]
    if len(words) != 2:
        headings = ", ".join(quoted(cell) for cell in header.cells[:8] if cell)
        raise InputError(
            f"{name}, row {header.number}: the headings {headings} do not say which column "
            f"is which. {_ADVICE}"
        )
    first, second = words
    if names_paraphrases(header.cell(first)) or (
        names_phrases(header.cell(second)) and not names_phrases(header.cell(first))
    ):
        first, second = second, first
    return Columns(first, (second,), _weight_column(filled, max(words)))


def _under_header(
    name: str, header: Row, columns: Columns, below: list[Row], notes: list[str]
) -> Layout:
    rows = [row for row in below if row.cells != header.cells]
    filled = _filled(rows)
    widened = _widened(columns, filled, header)
    if widened != columns:
        notes = [*notes, f"{name}: some columns have no heading, so {_assumed(widened)}"]
    return Layout(widened, rows, notes + _left_out(name, widened, filled, header))


def _without_header(name: str, wide: list[Row], rows: list[Row]) -> Layout:
    filled, no_header = _filled(wide), Row(0, ())
    if len(words := _word_columns(filled)) < 2:
        raise InputError(f"{name} needs two columns: the phrase, and its paraphrase.")
    columns = _widened(Columns(words[0], (words[1],), None), filled, no_header)
    columns = replace(columns, weight=_weight_column(filled, words[1]))
    note = f"{name} has no headings: entries start in row {wide[0].number}, and {_assumed(columns)}"
    notes = [note, *_left_out(name, columns, filled, no_header)]
    return Layout(columns, rows[rows.index(wide[0]) :], notes)


def _assumed(columns: Columns) -> str:
    letters = ", ".join(get_column_letter(column + 1) for column in columns.paraphrases)
    phrase = get_column_letter(columns.phrase + 1)
    return f"column {phrase} was read as the phrase, with paraphrases in {letters}."


def _left_out(name: str, columns: Columns, filled: dict[int, list[str]], header: Row) -> list[str]:
    unused = [
        f"{get_column_letter(column + 1)} ({quoted(header.cell(column) or cells[0])})"
        for column, cells in filled.items()
        if column not in (columns.phrase, *columns.paraphrases, columns.weight)
    ]
    advice = "To use a column, give it the heading “paraphrase”."
    return [f"{name}: columns left out: {', '.join(unused[:20])}. {advice}"] if unused else []
