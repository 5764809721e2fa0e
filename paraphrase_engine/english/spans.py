"""Words, look-up keys and spans of a writer's text. Offsets count code points."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

import regex

from paraphrase_engine.errors import InputError

MAX_PHRASE_WORDS = 8
# Eight real words are far shorter, and the models' work grows with the square.
MAX_PHRASE_CHARACTERS = 200
MAX_TEXT_CHARACTERS = 100_000

_LETTERS = r"[\p{Han}]+|[[\p{L}\p{N}]--\p{Han}][[\p{L}\p{N}\p{M}\u00ad\u2060]--\p{Han}]*"
_JOINER = r"['’ʼ＇\-‐‑](?!\p{Han})|(?<=\d)[.,](?=\d)"
WORD = regex.compile(rf"(?:{_LETTERS})(?:(?:{_JOINER})(?:{_LETTERS}))*", regex.V1)
# The one tokeniser: a word, or any other character that is not a space.
TOKEN = regex.compile(rf"{WORD.pattern}|\S", regex.V1)

_PLAIN_PUNCTUATION = str.maketrans("‘’ʼ“”‐", "'''\"\"-")
_INVISIBLE = regex.compile(r"\p{Cf}")
# Normalising sorts a run of accents in quadratic time. Unicode's stream-safe text has 30 at most.
_HEAPED_ACCENTS = regex.compile(r"([\p{M}\uff9e\uff9f]{30})[\p{M}\uff9e\uff9f]+")
_CLITIC = regex.compile(r"(?r)(?<=\w)(?:n['’ʼ＇]t|['’ʼ＇](?:s|d|m|ll|re|ve))$", regex.IGNORECASE)


@dataclass(frozen=True, order=True)
class Span:
    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]


def plain(text: str) -> str:
    """Undo typography (ligatures, curly quotes, soft hyphens, odd spaces), keeping the case."""
    visible = _HEAPED_ACCENTS.sub(r"\1", _INVISIBLE.sub("", text))
    return regex.sub(
        r"\s+", " ", unicodedata.normalize("NFKC", visible).translate(_PLAIN_PUNCTUATION)
    )


def phrase_key(text: str) -> str:
    """The form in which phrases are stored and looked up: lower-case words, single spaces."""
    return " ".join(WORD.findall(plain(text).lower()))


def is_overlong(phrase: str) -> bool:
    """One character can stand for several words, so the plain form counts too."""
    return len(phrase) > MAX_PHRASE_CHARACTERS or len(plain(phrase)) > MAX_PHRASE_CHARACTERS


def split_clitic(word: str) -> tuple[str, str]:
    """ "children's" is ("children", "'s"), and "cats" is ("cats", "")."""
    clitic = _CLITIC.search(word)
    return (word[: clitic.start()], clitic[0]) if clitic else (word, "")


def shared_start(one: Sequence[str], other: Sequence[str]) -> int:
    """How many characters, or words, two texts begin with in common."""
    return sum(takewhile(bool, map(str.__eq__, one, other)))


def contains(longer: str, shorter: str) -> bool:
    """In whole words: "play a part" holds "a part", but not "art"."""
    return f" {shorter} " in f" {longer} "


def word_spans(text: str) -> list[Span]:
    return [Span(*match.span()) for match in WORD.finditer(text)]


def snap_to_words(text: str, start: int, end: int) -> Span:
    """Grow a selection to whole words, and shed the spaces and punctuation around it."""
    if len(text) > MAX_TEXT_CHARACTERS:
        raise InputError(f"The text is longer than {MAX_TEXT_CHARACTERS:,} characters.")
    if not 0 <= start < end <= len(text):
        raise InputError("The selection is empty or lies outside the text.")
    line_start = text.rfind("\n", 0, start) + 1
    touched: list[Span] = []
    for match in WORD.finditer(text, line_start):
        if match.start() >= end:
            break
        if match.end() > start:
            touched.append(Span(*match.span()))
        if len(touched) > MAX_PHRASE_WORDS:
            raise InputError(f"Select {MAX_PHRASE_WORDS} words or fewer.")
    if not touched:
        raise InputError("Select at least one word.")
    return Span(touched[0].start, touched[-1].end)
