"""A text's ideas: its sentences, cut where one statement ends and the next begins."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import regex

from paraphrase_engine.coach.credit import without_credit
from paraphrase_engine.coach.words import Passage, Word, from_to
from paraphrase_engine.english.spans import Span, plain
from paraphrase_engine.english.tagger import tags_of
from paraphrase_engine.english.verbatim import CITATION
from paraphrase_engine.english.word_classes import AUXILIARIES, MODALS, word_set

FEWEST_WORDS = 3
# Learners sometimes write a whole page without a full stop.
MOST_WORDS = 45
LONGEST_HEADING = 10

_JOINS = word_set("and because whereas although but")
_JOINS_AFTER_A_COMMA = word_set("so yet while though as since which where")
_JOINS_ANYTHING = word_set("and but yet as")
_OPENS_A_CLAUSE = word_set("although because while whereas though")
_STAND_INS = {"which": "This ", "where": "There, "}
_FINITE = word_set("VBZ VBP VBD")


@dataclass(frozen=True)
class Idea:
    words: Sequence[Word]
    # As a sentence of its own, for the models.
    statement: str

    @property
    def span(self) -> Span:
        return from_to(self.words)

    @property
    def sentence(self) -> int:
        return self.words[0].sentence

    @property
    def key_words(self) -> list[Word]:
        return [word for word in self.words if word.is_content or word.is_fixed]


def ideas_of(passage: Passage) -> list[Idea]:
    return [
        Idea(clause, _statement(passage.text, clause))
        for span, sentence in zip(passage.sentences, passage.by_sentence(), strict=True)
        if len(passage.sentences) == 1 or not _is_heading(passage.text, span, sentence)
        for clause in _clauses(passage.text, without_credit(sentence))
        if len(clause) >= FEWEST_WORDS and any(word.is_content for word in clause)
    ]


def _is_heading(text: str, span: Span, words: Sequence[Word]) -> bool:
    has_no_stop = text[span.end - 1].isalnum() and bool(text[span.end :].strip())
    return has_no_stop and len(words) <= LONGEST_HEADING and not any(_verbs(words))


def _verbs(words: Sequence[Word]) -> list[bool]:
    """Whether each is a verb that a statement can rest on."""
    keys = [word.key for word in words]
    return [
        tag in _FINITE or key in MODALS | AUXILIARIES or key.endswith("n't")
        for key, tag in zip(keys, tags_of(keys), strict=True)
    ]


def _clauses(text: str, words: Sequence[Word]) -> Iterator[Sequence[Word]]:
    verbs, first = _verbs(words) if words else [], 0
    for place in range(FEWEST_WORDS, len(words) - FEWEST_WORDS):
        between, key = text[words[place - 1].span.end : words[place].span.start], words[place].key
        is_a_comma = "," in between
        is_a_break = (
            ";" in between
            or key in _JOINS
            or (is_a_comma and (key in _JOINS_AFTER_A_COMMA or words[first].key in _OPENS_A_CLAUSE))
        )
        # In "salt and pepper" or "small but useful", they join no statements.
        if key in _JOINS_ANYTHING and ";" not in between:
            reach = len(words) if is_a_comma else place + 4
            is_a_break = is_a_break and any(verbs[first:place]) and any(verbs[place:reach])
        if place - first >= (FEWEST_WORDS if is_a_break else MOST_WORDS):
            yield words[first:place]
            first = place
    yield words[first:]


def _statement(text: str, words: Sequence[Word]) -> str:
    opening = words[0].key
    is_joined = opening in _JOINS | _OPENS_A_CLAUSE or (
        opening in _JOINS_AFTER_A_COMMA and text[words[0].span.start].islower()
    )
    # "because of the rain" needs its first word.
    if not is_joined or words[1].key == "of":
        return tidy(from_to(words).of(text))
    return tidy(_STAND_INS.get(opening, "") + from_to(without_credit(words[1:])).of(text))


def tidy(text: str) -> str:
    """With a capital and a full stop, and without citations, even one that is cut short."""
    bare = regex.sub(r" ?\([^()]*\d[^()]*$", "", CITATION.sub("", plain(text))).strip(" .,")
    return f"{bare[:1].upper()}{bare[1:]}."
