"""English text as example sentences."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import chain, zip_longest

from paraphrase_engine.library.files import InputFile
from paraphrase_engine.library.formats.cells import cells_of
from paraphrase_engine.library.formats.reader import Reader
from paraphrase_engine.library.keys import detokenise

MIN_EXAMPLE_WORDS = 3
MAX_EXAMPLE_WORDS = 60
_PROSE_MARKS = " .,;:!?'\"‘’“”-–—"
_MAX_PARAGRAPH_LINES = 500
_LOOSE_PUNCTUATION = re.compile(r" (?=[,.;:!?%)](?: |$))|(?<=\() ")

_INNER_END = re.compile(r"[.!?]\S* ")
_SENTENCE = re.compile(r"\S+ \S+ .*[.!?]\W*$")
_LABEL = re.compile(r"[!-~]*|[\d :./-]+")

_ABBREVIATIONS = (
    "mr mrs ms dr prof st jr sr gen gov sen rep lt sgt col capt vs e.g i.e u.s u.k u.n u.s.a "
    "u.s.s.r d.c a.m p.m inc h.r"
)


@cache
def _splitter() -> Callable[[str], list[str]]:
    # NLTK takes a second to import, and most builds do not need it.
    from nltk.tokenize.punkt import PunktParameters, PunktSentenceTokenizer

    parameters = PunktParameters()
    parameters.abbrev_types = set(_ABBREVIATIONS.split())
    return PunktSentenceTokenizer(parameters).tokenize


def is_example_length(sentence: str) -> bool:
    return MIN_EXAMPLE_WORDS <= sentence.count(" ") + 1 <= MAX_EXAMPLE_WORDS


def close_up(text: str) -> str:
    """Take out the spaces that a tokeniser put around punctuation."""
    return _LOOSE_PUNCTUATION.sub("", " ".join(text.split()))


def example_sentences(paragraph: str) -> Iterator[str]:
    text = close_up(detokenise(paragraph))
    return filter(is_example_length, _splitter()(text) if _INNER_END.search(text) else [text])


def is_prose(lines: list[str]) -> bool:
    """Whether this is sentences, and not code, markup, numbers or a list of words."""
    text = " ".join(lines)
    wordy = sum(character.isalpha() or character in _PROSE_MARKS for character in text)
    return wordy > 0.9 * len(text) and len(text.split()) >= MIN_EXAMPLE_WORDS * len(lines)


def read_prose(reader: Reader, file: InputFile) -> Iterator[tuple[str, str, str]]:
    """A line is a paragraph, unless the text is wrapped: then blank lines part the paragraphs."""
    sample = [line.strip() for line in reader.sample(file) if line.strip()]
    unfinished = sum(line[-1].isalnum() or line[-1] == "," for line in sample)
    carried_on = sum(line[0].islower() for line in sample)
    wrapped = min(unfinished, carried_on) > len(sample) / 3 and carried_on < len(sample)
    paragraph: list[str] = []
    for _, line in chain(reader.lines(file), [(0, "")]):
        paragraph.append(line)
        if not (wrapped and line) or len(paragraph) > _MAX_PARAGRAPH_LINES:
            yield from ((sentence, "", "") for sentence in example_sentences(" ".join(paragraph)))
            paragraph = []


def sentence_column(rows: Sequence[Sequence[str]]) -> int | None:
    """Of a table whose other columns only label its sentences: with a number, a level, a book."""
    columns = [[cell for cell in column if cell] for column in zip_longest(*rows)]
    found, of_words = [], 0
    for index, cells in enumerate(columns):
        if 2 * sum(bool(_SENTENCE.match(cell)) for cell in cells) > len(rows):
            found.append(index)
        elif len(set(cells)) > max(1, len(rows) / 10):
            if sum(bool(_LABEL.fullmatch(cell)) for cell in cells) < 0.9 * len(cells):
                return None
            of_words += 2 * sum(cell[0].isalpha() for cell in cells) > len(cells)
    # Two columns of words are a list of paraphrases, with an example of each.
    return found[0] if len(found) == 1 and len(columns) > 1 and of_words < 2 else None


def read_sentence_column(
    reader: Reader, file: InputFile, separator: str, index: int
) -> Iterator[tuple[str, str, str]]:
    for _, line in reader.lines(file):
        for cell in cells_of(line, separator)[index : index + 1]:
            yield from ((sentence, "", "") for sentence in example_sentences(cell))
