"""The files that corrections are trained on."""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import regex

from paraphrase_engine.corrections.spelling import is_word
from paraphrase_engine.english.spans import TOKEN, plain
from paraphrase_engine.errors import InputError
from paraphrase_engine.lines import read_lines

_CLINGING = regex.compile(r"[.,;:!?%)]+|n't|'(?:s|d|m|ll|re|ve)?|-")
_WORDS = range(5, 29)


@dataclass(frozen=True)
class Marked:
    """A learner's sentence, and whether each of its tokens was marked as incorrect."""

    text: str
    wrong: tuple[bool, ...]


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def usable(sentences: Iterable[str]) -> list[str]:
    """Those of ordinary length and without a quotation, shuffled in a way that never changes."""
    kept = {s for s in sentences if len(s.split()) in _WORDS and s.isascii() and '"' not in s}
    return sorted(kept, key=digest)


def read_clean(path: Path) -> list[str]:
    """A sentence to a line, before any tab. Those with a misspelling are not clean after all."""
    sentences = usable(plain(line.split("\t")[0]) for _, line in read_lines(path))
    return [s for s in sentences if all(map(is_word, filter(str.islower, TOKEN.findall(s))))]


def _marked(rows: list[tuple[str, bool]]) -> Marked:
    text = ""
    marks: list[bool] = []
    for word, is_wrong in rows:
        if text and not _CLINGING.fullmatch(word) and text[-1] not in "($-":
            text += " "
        text += word
        marks += [is_wrong] * (len(text) - len(marks))
    return Marked(text, tuple(any(marks[slice(*each.span())]) for each in TOKEN.finditer(text)))


def read_marked(path: Path) -> Iterator[Marked]:
    """MultiGED's format: a token, a tab and "c" or "i"; a blank line after each sentence."""
    rows: list[tuple[str, bool]] = []
    for (number, line), (following, _) in pairwise([*read_lines(path), (0, "")]):
        word, _, label = line.partition("\t")
        if label not in ("c", "i"):
            raise InputError(f'Line {number} of {path.name} needs a token, a tab, and "c" or "i".')
        rows.append((word.replace('\\"', '"'), label == "i"))
        if following != number + 1:
            yield _marked(rows)
            rows = []
