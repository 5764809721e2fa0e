"""Parallel text in line-aligned files or in the columns of a table, with optional Pharaoh links."""

import re
import statistics
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from langcodes import tag_is_valid

from paraphrase_engine.errors import InputError
from paraphrase_engine.library.files import InputFile
from paraphrase_engine.library.formats.cells import cells_of
from paraphrase_engine.library.formats.reader import Reader
from paraphrase_engine.library.languages import language_code

# English, its translation, and any given links as (English word, foreign word), counted from 0.
Pair = tuple[str, str, list[tuple[int, int]] | None]

_LINKS = re.compile(r"\s*(?:\d{1,5}-\d{1,5}(?:\s+|$))*")
# As Tatoeba names a language, or a script of one: "arz", "cmn_Hant".
_VARIETY = re.compile(r"([a-z]{3})(?:_[A-Z][a-z]{3})?")
# True translations' lengths correlate at about 0.9, and unrelated sentences' at about 0.
_MIN_LENGTH_CORRELATION = 0.3


@dataclass(frozen=True)
class Column:
    file: InputFile
    # Which cell; None for the whole line.
    index: int | None = None
    separator: str = "\t"

    def of(self, line: str) -> str:
        if self.index is None:
            return line.strip()
        cells = cells_of(line, self.separator)
        return cells[self.index] if self.index < len(cells) else ""

    def sample(self, reader: Reader) -> list[str]:
        return [self.of(line) for line in reader.sample(self.file)]


def are_links(texts: Sequence[str]) -> bool:
    filled = [text for text in texts if text.strip()]
    return sum(bool(_LINKS.fullmatch(text)) for text in filled) > len(filled) / 2


def _variety(cell: str) -> str:
    named = _VARIETY.fullmatch(cell)
    return named[1] if named and tag_is_valid(named[1]) else ""


def _main_variety(reader: Reader, column: Column) -> str:
    return Counter(map(_variety, column.sample(reader))).most_common(1)[0][0]


def names_varieties(reader: Reader, column: Column | None, language: str) -> bool:
    """Whether a column says which language each translation is in, and mostly says this one."""
    main = column and _main_variety(reader, column)
    return bool(main) and language_code(str(main))[:2] == language[:2]


def _fitting_links(text: str, first: str, second: str) -> list[tuple[int, int]] | None:
    """None if the text is not links, or points past the end of a sentence."""
    if not _LINKS.fullmatch(text):
        return None
    numbers = list(map(int, text.replace("-", " ").split()))
    left, right = numbers[::2], numbers[1::2]
    if numbers and (max(left) >= len(first.split()) or max(right) >= len(second.split())):
        return None
    return list(zip(left, right, strict=True))


def _in_step(reader: Reader, files: Sequence[InputFile]) -> Iterator[tuple[int, list[str]]]:
    ended = None
    for number, row in enumerate(zip_longest(*map(reader.lines, files)), start=1):
        lines = [each[1] if each else "" for each in row]
        if None in row:
            ended = ended or (files[row.index(None)], number - 1)
            # Blank lines at the end of one file mean nothing.
            if longer := next((f for f, line in zip(files, lines, strict=True) if line), None):
                raise InputError(
                    f"The files are of unequal length: {ended[0].name} ends at line {ended[1]:,}, "
                    f"but {longer.name} goes on. Each line needs its counterpart."
                )
        yield number, lines


@dataclass(frozen=True)
class ParallelText:
    english: Column
    foreign: Column
    links: Column | None
    # Whether English comes first in the given files, which decides links that fit both ways.
    english_first: bool
    variety: Column | None = None

    def _links_english_first(self, reader: Reader, links: Column) -> bool:
        samples = (column.sample(reader) for column in (links, self.english, self.foreign))
        rows = list(zip(*samples, strict=False))
        forward = sum(_fitting_links(text, e, f) is not None for text, e, f in rows)
        backward = sum(_fitting_links(text, f, e) is not None for text, e, f in rows)
        return self.english_first if forward == backward else forward > backward

    def _check_lengths_agree(self, reader: Reader) -> None:
        rows = zip(self.english.sample(reader), self.foreign.sample(reader), strict=False)
        lengths = [(len(e), len(f)) for e, f in rows if e and f]
        if len(lengths) < 200:
            return
        english, foreign = zip(*lengths, strict=True)
        varied = statistics.stdev(english) > 25 and statistics.stdev(foreign) > 0
        if varied and statistics.correlation(english, foreign) < _MIN_LENGTH_CORRELATION:
            names = " and ".join(dict.fromkeys([self.english.file.name, self.foreign.file.name]))
            raise InputError(
                f"{names}: lines 1 to {len(lengths):,} do not translate each other line by line. "
                "Look for a missing or extra line near the top."
            )

    def read(self, reader: Reader) -> Iterator[Pair]:
        self._check_lengths_agree(reader)
        columns = [self.english, self.foreign, *filter(None, [self.links])]
        files = list({id(column.file): column.file for column in columns}.values())
        places = [[id(file) for file in files].index(id(column.file)) for column in columns]
        english_first = self.links and self._links_english_first(reader, self.links)
        # Dialects are left out: a learner who reads Arabic may not read Algerian.
        if main := self.variety and _main_variety(reader, self.variety):
            reader.notes.append(f"Lines marked with a language other than {main} are left out.")
        number = 0
        for number, lines in _in_step(reader, files):
            if self.variety and _variety(self.variety.of(lines[0])) not in (main, ""):
                continue
            english, foreign, *given = (
                c.of(lines[at]) for c, at in zip(columns, places, strict=True)
            )
            if not (english and foreign):
                if self.english.index is not None and lines[0].strip("\t;, "):
                    reader.skip(files[0], number, "the text or its translation is missing")
            elif not self.links:
                yield english, foreign, None
            else:
                sides = (english, foreign) if english_first else (foreign, english)
                if (links := _fitting_links(given[0], *sides)) is None:
                    cause = "expected links such as 0-0 1-2, between words that the sentences have"
                    reader.skip(self.links.file, number, cause)
                else:
                    yield english, foreign, links if english_first else [(e, f) for f, e in links]
        for file in files:
            reader.judge(file, number)
