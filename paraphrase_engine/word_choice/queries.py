"""Questions about which word goes where: `* research`, `depend on/of`, `discuss ?about`."""

from dataclasses import dataclass
from itertools import product
from math import prod

import regex

from paraphrase_engine.english.spans import WORD, Span, phrase_key
from paraphrase_engine.errors import InputError

GAP = "*"
MOST_OPTIONS = 12
MOST_CHARACTERS = 300
_WORD = rf"(?:{WORD.pattern})"
# Chinese and Japanese keyboards give the full-width marks.
_PART = regex.compile(
    rf"(?<![\w*＊])(?P<gap>[*＊]|_+)(?![\w*＊])"
    rf"|(?<![^\s(\"“])[?？](?P<optional>{_WORD}(?:[/／]{_WORD})*)"
    rf"|(?P<choice>{_WORD}(?: ?[/／] ?{_WORD})+)"
    rf"|{_WORD}|\S",
    regex.V1,
)


@dataclass(frozen=True)
class Part:
    """A word or a mark of punctuation; or a place in question, with what may stand there."""

    span: Span
    # Keys. "" is no word at all.
    options: tuple[str, ...]
    is_asked: bool = False

    @property
    def is_word(self) -> bool:
        return self.is_asked or bool(self.options[0])


def parts_of(text: str, within: Span) -> list[Part]:
    parts = []
    for match in _PART.finditer(text, within.start, within.end):
        span, words = Span(*match.span()), match["optional"] or match["choice"]
        if match["gap"]:
            parts.append(Part(span, (GAP,), is_asked=True))
        elif words and any(map(str.isalpha, words)):
            keys = [*map(phrase_key, regex.split("[/／]", words)), *[""] * bool(match["optional"])]
            parts.append(Part(span, tuple(dict.fromkeys(keys)), is_asked=True))
        else:
            parts.append(Part(span, (phrase_key(match[0]),)))
    return parts


def is_query(words: str) -> bool:
    whole = Span(0, len(words))
    return len(words) <= MOST_CHARACTERS and any(part.is_asked for part in parts_of(words, whole))


def options_of(parts: list[Part]) -> list[str]:
    """Every way to fill a run of parts. One may hold a `GAP`."""
    if sum(part.options == (GAP,) for part in parts) > 1:
        raise InputError("Use one * at a time.")
    if prod(len(part.options) for part in parts) > MOST_OPTIONS:
        raise InputError(f"That makes more than {MOST_OPTIONS} wordings. Compare fewer at a time.")
    ways = product(*(part.options for part in parts))
    return list(dict.fromkeys(" ".join(filter(None, words)) for words in ways))
