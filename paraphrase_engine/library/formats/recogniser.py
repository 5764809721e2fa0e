"""Works out from their content what the given files are, and how to read them."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from itertools import chain
from typing import Any

from paraphrase_engine.english.spans import MAX_PHRASE_WORDS
from paraphrase_engine.errors import InputError
from paraphrase_engine.library.files import InputFile
from paraphrase_engine.library.formats import conceptnet, omw, prose, tables, tmx
from paraphrase_engine.library.formats.cells import cells_of
from paraphrase_engine.library.formats.own_list.entries import is_workbook, read_own_list
from paraphrase_engine.library.formats.own_list.headings import named_columns
from paraphrase_engine.library.formats.own_list.layout import ROWS_ABOVE_HEADER
from paraphrase_engine.library.formats.parallel import (
    Column,
    ParallelText,
    are_links,
    names_varieties,
)
from paraphrase_engine.library.formats.reader import Reader
from paraphrase_engine.library.languages import english_side, englishness, guess_language

_SAMPLE_ROWS = 500


class Kind(Enum):
    """What a format's rows are, and so how they are built."""

    PARAPHRASES = auto()
    BILINGUAL = auto()
    PARALLEL = auto()
    EXAMPLES = auto()
    EDGES = auto()
    SENSE_WORDS = auto()


@dataclass(frozen=True)
class Plan:
    format: str
    kind: Kind
    rows: Callable[[], Iterator[Any]]
    language: str = ""


@dataclass(frozen=True)
class _Columns:
    """Text or links whose role depends on the other files."""

    texts: tuple[Column, ...] = ()
    links: tuple[Column, ...] = ()
    variety: Column | None = None


def _unknown(file: InputFile) -> InputError:
    return InputError(
        f"{file.name}, line 1: unknown format. Expected a Moses, PPDB or Meteor table, "
        "a CSV, TSV or XLSX list, parallel text, TMX, ConceptNet, a wordnet's tab file "
        "or plain English text."
    )


def _mostly(test: Callable[[str], object], lines: Sequence[str]) -> bool:
    return sum(bool(test(line)) for line in lines) >= len(lines) / 2


def _is_list(rows: list[list[str]], lines: list[str], separator: str) -> bool:
    """Rows of short phrases, as against sentences that happen to hold commas."""
    # Prose has a space after its commas. Without one, a last column of examples is no sign of it.
    tight = _mostly(re.compile(rf"[^{separator}]*{separator}(?!\s|\d{{3}})").match, lines)

    def is_entry(row: list[str]) -> bool:
        phrases = [cell for cell in row if cell][:2]
        short = all(len(cell.split()) <= MAX_PHRASE_WORDS for cell in phrases)
        ends_a_sentence = re.search(r"[.!?。{}<>]\W*$", phrases[-1] if tight else row[-1])
        is_unfilled = tight and len(row) > 1
        return (len(phrases) == 2 or is_unfilled) and short and not ends_a_sentence

    return sum(map(is_entry, rows)) >= 0.6 * len(rows)


def _is_regular(rows: list[list[str]]) -> bool:
    [(width, count)] = Counter(map(len, rows)).most_common(1)
    return width > 1 and count >= 0.8 * len(rows)


def _has_english(reader: Reader, columns: _Columns) -> bool:
    return any(guess_language(text.sample(reader)) == "en" for text in columns.texts)


def _columns(file: InputFile, separator: str, rows: list[list[str]]) -> _Columns:
    texts, links = [], []
    for index in range(min(max(map(len, rows)), 20)):
        cells = [row[index] for row in rows if index < len(row) and row[index]]
        constant = len(cells) > 5 and len(set(cells)) == 1
        if cells and are_links(cells):
            links.append(Column(file, index, separator))
        elif cells and not constant and _mostly(re.compile(r"[^\W\d_]").search, cells):
            texts.append(Column(file, index, separator))
    return _Columns(tuple(texts[:2]), tuple(links[:1]), Column(file, 2, separator))


def _is_bilingual(reader: Reader, texts: Sequence[Column], language: str) -> bool:
    samples = [column.sample(reader) for column in texts]
    if len(samples) != 2:
        return False
    if language and abs(englishness(samples[0]) - englishness(samples[1])) > 1:
        return True
    return any(guess_language(sample) != "en" for sample in samples)


def _labelled_sentences(
    reader: Reader, file: InputFile, separator: str, rows: list[list[str]]
) -> Plan | None:
    index = prose.sentence_column(rows)
    if index is None or guess_language(Column(file, index, separator).sample(reader)) != "en":
        return None
    reader.check_encoding(file)
    read = partial(prose.read_sentence_column, reader, file, separator, index)
    return Plan("text", Kind.EXAMPLES, read)


def _delimited(
    reader: Reader, file: InputFile, lines: list[str], language: str
) -> Plan | _Columns | None:
    as_list = Plan("list", Kind.PARAPHRASES, partial(read_own_list, reader, file))
    for separator in "\t;,":
        rows = [row for line in lines if any(row := cells_of(line, separator))]
        if not rows:
            raise InputError(f"{file.name} is empty.")
        if (column := conceptnet.relation_column(rows)) is not None:
            read = partial(conceptnet.read_triples, reader, file, separator, column)
            return Plan("triples", Kind.EDGES, read)
        top = rows[:ROWS_ABOVE_HEADER]
        header = next((row for row in top if named_columns(row)), [])
        # "Source" and "target" also head parallel text.
        if header and "target" not in map(str.lower, header):
            return as_list
        has_tabs = separator == "\t" and sum(len(row) > 1 for row in rows) > len(rows) / 2
        in_a_table = re.compile(rf"{separator}(?![\s'”’]|\" |\d{{3}})")
        if (has_tabs or (_is_regular(rows) and _mostly(in_a_table.search, lines))) and (
            plan := _labelled_sentences(reader, file, separator, rows)
        ):
            return plan
        if has_tabs or _is_regular(rows):
            columns = _columns(file, separator, rows)
            if _is_bilingual(reader, columns.texts, language) and (
                has_tabs or _has_english(reader, columns)
            ):
                return columns
        if has_tabs or header or _is_list(rows, lines, separator):
            return as_list
    return None


def _moses(reader: Reader, file: InputFile, lines: list[str], language: str) -> Plan:
    entries = list(filter(None, map(tables.moses_entry, lines)))
    side = 1
    if entries:
        sides = [[entry[0] for entry in entries], [entry[1] for entry in entries]]
        side, language = english_side(file.name, sides, language)
    return Plan("moses", Kind.BILINGUAL, partial(tables.read_moses, reader, file, side), language)


def _classify(reader: Reader, file: InputFile, language: str) -> Plan | _Columns | None:
    """None for the sentence index that comes in an OPUS zip."""
    if is_workbook(file):
        return Plan("list", Kind.PARAPHRASES, partial(read_own_list, reader, file))
    lines = [line for line in reader.sample(file) if line.strip()]
    if not lines:
        raise InputError(f"{file.name} is empty.")
    top = "".join(lines[:50])[:5000]
    if re.match(r"\s*<", top) and "<tmx" in top:
        tags, language = tmx.other_language(reader, file, language)
        return Plan("tmx", Kind.PARALLEL, partial(tmx.read_tmx, reader, file, tags), language)
    if "<cesAlign" in top:
        return None
    if "\0" in top or re.match(r"\s*(?:%PDF|\{\\rtf|<[?!]|<html|[\[{]\s*[{\"])", top):
        raise _unknown(file)
    if _mostly(omw.is_entry, [line for line in lines if not line.startswith("#")] or lines):
        reader.check_encoding(file)
        code = omw.language_of(file, lines, language)
        return Plan("omw", Kind.SENSE_WORDS, partial(omw.read_omw, reader, file), code)
    if _mostly(tables.is_ppdb, lines):
        return Plan("ppdb", Kind.PARAPHRASES, partial(tables.read_ppdb, reader, file))
    if _mostly(lambda line: "|||" in line, lines):
        reader.check_encoding(file)
        return _moses(reader, file, lines, language)
    if _mostly(conceptnet.is_assertion, lines):
        return Plan("conceptnet", Kind.EDGES, partial(conceptnet.read_assertions, reader, file))
    if tables.is_meteor(lines):
        return Plan("meteor", Kind.PARAPHRASES, partial(tables.read_meteor, reader, file))
    if are_links(lines):
        return _Columns(links=(Column(file),))
    found = _delimited(reader, file, lines[:_SAMPLE_ROWS], language)
    if not isinstance(found, Plan):
        reader.check_encoding(file)
    return found or _Columns(texts=(Column(file),))


def _parallel(reader: Reader, columns: _Columns, language: str) -> Plan:
    names = " and ".join(dict.fromkeys(column.file.name for column in columns.texts))
    side, language = english_side(names, [text.sample(reader) for text in columns.texts], language)
    links = next(iter(columns.links), None)
    variety = columns.variety if names_varieties(reader, columns.variety, language) else None
    text = ParallelText(columns.texts[side], columns.texts[1 - side], links, side == 0, variety)
    name = "aligned" if links else "parallel"
    return Plan(name, Kind.PARALLEL, partial(text.read, reader), language)


def _english_text(reader: Reader, file: InputFile) -> Plan:
    lines = [line for line in reader.sample(file) if line.strip()]
    text = "".join(lines)
    if sum(map(str.isalpha, text)) > len(text) / 2 and guess_language(lines) != "en":
        raise InputError(
            f"{file.name} is not English. For parallel text, add exactly two files together: "
            "the English, and its translation."
        )
    if not prose.is_prose(lines):
        raise _unknown(file)
    return Plan("text", Kind.EXAMPLES, partial(prose.read_prose, reader, file))


def _plans_of_columns(reader: Reader, found: list[_Columns], language: str) -> list[Plan]:
    texts = tuple(column for each in found for column in each.texts)
    links = tuple(column for each in found for column in each.links)
    if len(texts) == 2 and len(links) < 2 and (links or _is_bilingual(reader, texts, language)):
        return [_parallel(reader, _Columns(texts, links, found[0].variety), language)]
    if loose := [column for column in links if column.index is None]:
        raise InputError(
            f"{loose[0].file.name} holds word links. Add it together with the two texts it links."
        )
    return [
        _parallel(reader, each, language)
        if len(each.texts) == 2
        else _english_text(reader, each.texts[0].file)
        for each in found
    ]


def recognise(reader: Reader, files: Sequence[InputFile], language: str = "") -> Plan:
    found = [_classify(reader, file, language) for file in files]
    plans = [each for each in found if isinstance(each, Plan)]
    plans += _plans_of_columns(reader, [e for e in found if isinstance(e, _Columns)], language)
    if not plans:
        raise _unknown(files[0])
    if len({(plan.kind, plan.language, plan.format == "aligned") for plan in plans}) > 1:
        names = ", ".join(file.name for file in files[:5])
        raise InputError(
            f"These files differ in kind or language: {names}. Add each as its own source."
        )

    def rows() -> Iterator[Any]:
        return chain.from_iterable(plan.rows() for plan in plans)

    return Plan(plans[0].format, plans[0].kind, rows, plans[0].language)
