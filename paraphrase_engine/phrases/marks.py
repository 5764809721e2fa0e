"""Where a look-up would pay: an essay's repeated words, and phrases with strong alternatives."""

import time
from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache

from paraphrase_engine.english.inflection import base_form
from paraphrase_engine.english.sentences import sentence_around
from paraphrase_engine.english.spans import WORD, Span, phrase_key
from paraphrase_engine.english.word_classes import FUNCTION_WORDS, NUMBERS, word_set
from paraphrase_engine.phrases.answers import Mark, Marks, Reason

SECONDS_PER_CALL = 0.15
# A word is repeated when it stands three times within about a paragraph.
REPEATS = 3
REPEAT_REACH = 600
STRONG = 0.25
LONGEST_PHRASE = 4
_STRETCH = 3000
_UNNOTICED = (
    FUNCTION_WORDS
    | NUMBERS
    | word_set("all other others only even just much more most away back here now then own")
)


def find_marks(text: str, start: int, strength: Callable[[str], float]) -> Marks:
    """Mark whole sentences from `start` until the time is up, and always at least one.

    `strength` says how sure the best alternative to a key is, from 0 to 1.
    """
    deadline = time.monotonic() + SECONDS_PER_CALL
    repeated = _repeated_words(text, start - REPEAT_REACH, start + _STRETCH + 2 * REPEAT_REACH)
    marks: list[Mark] = []
    position = start
    while first := WORD.search(text, position):
        if position > start and (time.monotonic() > deadline or first.end() > start + _STRETCH):
            return Marks(tuple(marks), position)
        if first.end() > start + _STRETCH + REPEAT_REACH:
            return Marks((), first.end() if first.start() == start else first.start())
        position = sentence_around(text, Span(*first.span())).end
        words = [Span(*match.span()) for match in WORD.finditer(text, first.start(), position)]
        found = [Mark(word, Reason.REPEATED) for word in words if word in repeated]
        found += _strongest_phrase(text, words, repeated, strength)
        marks += sorted(found)
    return Marks(tuple(marks), None)


@lru_cache(maxsize=20_000)
def _family(word: str) -> str:
    """What "student" and "Students" share; "" for words that nobody minds seeing again."""
    key = phrase_key(word)
    if key in _UNNOTICED or len(key) < 3 or not key.isalpha():
        return ""
    return base_form(key)


def _repeated_words(text: str, start: int, end: int) -> set[Span]:
    places = defaultdict(list)
    for match in WORD.finditer(text, max(0, start), end):
        places[_family(match[0])].append(Span(*match.span()))
    return {
        span
        for family, spans in places.items()
        # A word that is never in lower case is a name.
        if family and any(span.of(text).islower() for span in spans)
        for first in range(len(spans) - REPEATS + 1)
        if spans[first + REPEATS - 1].start - spans[first].start <= REPEAT_REACH
        for span in spans[first : first + REPEATS]
    }


def _strongest_phrase(
    text: str, words: list[Span], taken: set[Span], strength: Callable[[str], float]
) -> list[Mark]:
    """At most one for a sentence: underlining everything shows nothing."""
    scored = []
    for first, word in enumerate(words):
        for last in words[first : first + LONGEST_PHRASE]:
            span = Span(word.start, last.end)
            key = phrase_key(span.of(text))
            as_typed = span.of(text).lower() if first == 0 else span.of(text)
            if last in taken or key != as_typed:
                break
            if any(map(_family, key.split())):
                scored.append((strength(key), span))
    return [Mark(span, Reason.STRONG) for score, span in sorted(scored)[-1:] if score >= STRONG]
