"""A text's words as the coach compares them, with those that anyone may repeat set apart."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import regex

from paraphrase_engine.english.sentences import sentence_spans
from paraphrase_engine.english.spans import WORD, Span, phrase_key
from paraphrase_engine.english.verbatim import CITATION
from paraphrase_engine.english.word_classes import NUMBERS, is_content, word_set

# One character for one, so that offsets hold. "well-known" is then the same as "well known".
_SAME_LENGTH = str.maketrans("“”„＂‘’ʼ＇-‐‑（）", "\"\"\"\"''''   ()")
# It ends within its paragraph. An apostrophe in or after a word opens none.
_QUOTATION = regex.compile(
    r"""
      (?: (?<!\w)" | "(?=\p{L}) ) (?:(?!\n\s*\n)[^"])+ "(?!\w)
    | (?<![\w'])(?:''|``) (?:(?!\n\s*\n|''|``).)+ ''
    | (?<![\w'.,!?])'(?=\p{L}) (?:(?!\n\s*\n)[^']|(?<=\w)'(?=\w))+ '(?!\w)
    | «[^«»]+» | 「[^「」]+」
    """,
    regex.VERBOSE | regex.DOTALL,
)
_WITHIN_NAMES = word_set("of the for and on de van von")
_MOST_WORDS_OF_A_CITATION = 12


@dataclass(frozen=True)
class Word:
    key: str
    span: Span
    sentence: int
    # A name, a number, a protected term or part of a citation: it has no other wording.
    is_fixed: bool
    is_quoted: bool

    @property
    def is_content(self) -> bool:
        return not self.is_fixed and is_content(self.key)


@dataclass(frozen=True)
class Passage:
    text: str
    sentences: tuple[Span, ...]
    words: tuple[Word, ...]
    names: frozenset[str]

    def by_sentence(self) -> list[list[Word]]:
        groups: list[list[Word]] = [[] for _ in self.sentences]
        for word in self.words:
            groups[word.sentence].append(word)
        return groups


def from_to(words: Sequence[Word]) -> Span:
    return Span(words[0].span.start, words[-1].span.end)


def read_pair(source: str, attempt: str, protected: Iterable[str] = ()) -> tuple[Passage, Passage]:
    """The source says what is a name, so a student's capitals change nothing."""
    terms = [keys for term in protected if (keys := _keys(term))]
    original = _read(source, terms, None)
    return original, _read(attempt, terms, original.names)


def _keys(text: str) -> list[str]:
    return [_bare(key) for key in phrase_key(text.translate(_SAME_LENGTH)).split()]


def _bare(key: str) -> str:
    """Without a plural's or a possessive's ending, so that a term covers those forms too."""
    return regex.sub(r"(?<=\w{3})(?:'s|ies|es|[sey])$", "", key)


def _read(text: str, terms: Sequence[list[str]], names: frozenset[str] | None) -> Passage:
    even = text.translate(_SAME_LENGTH)
    sentences = tuple(each for each in sentence_spans(text) if WORD.search(each.of(even)))
    found = [
        (number, match)
        for number, sentence in enumerate(sentences)
        for match in WORD.finditer(even, sentence.start, sentence.end)
    ]
    keys = [phrase_key(match[0]) for _, match in found]
    if names is None:
        names = _names([WORD.findall(each.of(even)) for each in sentences])
    fixed = _fixed(keys, names, terms)
    cited = _covered(
        match
        for match in CITATION.finditer(even)
        if len(match[0].split()) <= _MOST_WORDS_OF_A_CITATION
    )
    quoted = _covered(_QUOTATION.finditer(even))
    words = tuple(
        Word(key, Span(*at.span()), number, is_fixed or at.start() in cited, at.start() in quoted)
        for (number, at), key, is_fixed in zip(found, keys, fixed, strict=True)
    )
    return Passage(text, sentences, words, names)


def _covered(matches: Iterable[regex.Match]) -> set[int]:
    return {place for match in matches for place in range(*match.span())}


def _names(sentences: Sequence[Sequence[str]]) -> frozenset[str]:
    """Words with a capital of their own, which the text never writes without it."""
    names, small = set(), set()
    for words in sentences:
        small |= {word for word in words if word.islower()}
        # In a heading or in shouting, a capital says nothing.
        if not any(word.islower() and is_content(word) for word in words):
            continue
        for place, word in enumerate(words):
            begins_a_name = len(words) > 1 and words[1].istitle() and is_content(words[1].lower())
            if not word.islower() and is_content(word.lower()) and (place or begins_a_name):
                names.add(word)
    return frozenset(
        phrase_key(name).removesuffix("'s") for name in names if name.lower() not in small
    )


def _fixed(keys: Sequence[str], names: frozenset[str], terms: Sequence[list[str]]) -> list[bool]:
    named = [key.removesuffix("'s") in names for key in keys]
    fixed = [
        is_name or key in NUMBERS or key == "percent" or any(map(str.isdigit, key))
        for key, is_name in zip(keys, named, strict=True)
    ]
    bare = [_bare(key) for key in keys]
    for first in range(len(keys)):
        for term in terms:
            if bare[first : first + len(term)] == term:
                fixed[first : first + len(term)] = [True] * len(term)
        for last in (first + 2, first + 3):  # "Bank of England", "Museum of the Moon"
            is_a_name = named[first] and last < len(keys) and named[last]
            if is_a_name and _WITHIN_NAMES.issuperset(keys[first + 1 : last]):
                fixed[first:last] = [True] * (last - first)
    return fixed
