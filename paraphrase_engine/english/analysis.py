"""A sentence, analysed once for every stage that reads it: tokens, tags, lemmas and names."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import regex

from paraphrase_engine.english.inflection import lemmas
from paraphrase_engine.english.spans import TOKEN, WORD, Span, split_clitic
from paraphrase_engine.english.tagger import tags_of
from paraphrase_engine.english.vocabulary import in_dictionary
from paraphrase_engine.english.word_classes import (
    AUXILIARIES,
    CONJUNCTIONS,
    DETERMINERS,
    FUNCTION_WORDS,
    LETTERED_NOUNS,
    MODALS,
    PREPOSITIONS,
    is_content,
)

_BEFORE_AN_OPENING = frozenset('.!?:"')
_NEVER_AFTER_AN_ARTICLE = (
    DETERMINERS | PREPOSITIONS | CONJUNCTIONS | AUXILIARIES | MODALS | frozenset(".,;:!?)")
) - {"while", "can", "will", "must"}
_NAMES_LIKE_SMALL_WORDS = ("US", "IT", "WHO")
_OPEN_QUOTATION = regex.compile(r"(?<!\w)'\w(?:[^']|\b'\b)*$")


@dataclass(frozen=True)
class Token:
    """A word, with any clitic ("children's"), or a mark of punctuation."""

    text: str
    span: Span
    # Penn Treebank's, as `tags_of` gives it.
    tag: str
    # Its capital is its own, as in "Paris", "MP3" and "vitamin A", or its script has none.
    is_name: bool
    # "'s" and its like, or the lone apostrophe that follows "students" in "students' books".
    clitic: str

    @cached_property
    def key(self) -> str:
        return self.text.lower()

    @property
    def is_word(self) -> bool:
        return bool(WORD.match(self.text))

    @property
    def host(self) -> str:
        """The key without its clitic."""
        return split_clitic(self.key)[0]

    @property
    def lemma(self) -> str:
        """The same whatever the tag, so that one sentence's "swimming" meets another's "swim"."""
        return lemmas(self.host)[0]


@dataclass(frozen=True)
class Sentence:
    text: str
    tokens: tuple[Token, ...]

    @cached_property
    def words(self) -> tuple[Token, ...]:
        return tuple(token for token in self.tokens if token.is_word)


@lru_cache(maxsize=512)
def analyse(text: str) -> Sentence:
    """`text` is in plain typography, as `plain` leaves it."""
    matches = list(TOKEN.finditer(text))
    texts = [match[0] for match in matches]
    is_heading = _is_heading(text, texts)
    tags = _tags([each.lower() for each in texts] if is_heading else texts)
    return Sentence(
        text,
        tuple(
            Token(
                match[0],
                Span(*match.span()),
                tags[n],
                _is_name(texts, tags, n, is_heading),
                _clitic(text, match),
            )
            for n, match in enumerate(matches)
        ),
    )


def _tags(texts: Sequence[str]) -> list[str]:
    """The tagger takes a clitic as a token of its own."""
    pieces = [[piece for piece in split_clitic(text) if piece] for text in texts]
    tags = iter(tags_of([piece for each in pieces for piece in each]))
    return [[next(tags) for _ in each][0] for each in pieces]  # noqa: RUF015


def _clitic(text: str, word: regex.Match) -> str:
    if word[0][-1] in "sS" and text.startswith("'", word.end()):
        return "" if _OPEN_QUOTATION.search(text, 0, word.end()) else "'"
    return split_clitic(word[0])[1].lower()


def _is_heading(text: str, texts: Sequence[str]) -> bool:
    """In a title, or in shouting, a capital says nothing about its word."""
    has_small_letters = any(each.islower() and len(each) > 2 and is_content(each) for each in texts)
    return text.isupper() or not (has_small_letters or text.rstrip().endswith((".", "!", "?")))


def _opens(texts: Sequence[str], n: int) -> bool:
    for earlier in reversed(texts[:n]):
        if earlier in _BEFORE_AN_OPENING or WORD.match(earlier):
            return earlier in _BEFORE_AN_OPENING
    return True


def _is_name(texts: Sequence[str], tags: Sequence[str], n: int, is_heading: bool) -> bool:
    text, key = texts[n], texts[n].lower()
    if key == "a":
        return _is_the_letter_a(texts, tags, n, is_heading)
    if text.islower() or not WORD.match(text) or not any(map(str.isalpha, text)):
        return False
    if not is_content(key) or key in FUNCTION_WORDS:
        return text in _NAMES_LIKE_SMALL_WORDS and not is_heading
    if tags[n] == "NNP" or not all(map(in_dictionary, key.split("-"))):
        return True
    if is_heading:
        return False
    if not _opens(texts, n):
        return True
    # "Central Park", but not "Learning English".
    is_modifier = tags[n] in ("JJ", "NN") and not key.endswith("ing")
    begins_a_name = is_modifier and regex.match(r"\p{Lu}\p{Ll}", _at(texts, n + 1))
    is_abbreviation = len(text) < 5 and not text[1:].islower()
    return bool(begins_a_name) or is_abbreviation


def _is_the_letter_a(texts: Sequence[str], tags: Sequence[str], n: int, is_heading: bool) -> bool:
    """As in "plan A" or "I got an A", where it is no article."""
    previous = _at(texts, n - 1).lower()
    if _at(texts, n + 1).lower() in _NEVER_AFTER_AN_ARTICLE or previous in ("vitamin", "an"):
        return True
    if texts[n] == "a" or _opens(texts, n):
        return False
    # Learners also write "It is A big dog".
    is_an_article = previous in AUXILIARIES | PREPOSITIONS and tags[n] == "DT"
    return previous in LETTERED_NOUNS or not (is_heading or is_an_article)


def _at(texts: Sequence[str], n: int) -> str:
    return texts[n] if 0 <= n < len(texts) else ""
