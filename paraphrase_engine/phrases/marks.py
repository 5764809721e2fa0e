"""Where a look-up would pay: a word that an essay wears out, or one with a strong alternative."""

import time
from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache

from paraphrase_engine.english.inflection import base_form
from paraphrase_engine.english.sentences import sentence_around
from paraphrase_engine.english.spans import WORD, Span, phrase_key
from paraphrase_engine.english.vocabulary import in_dictionary
from paraphrase_engine.english.word_classes import FUNCTION_WORDS, NUMBERS, word_set
from paraphrase_engine.phrases.answers import Mark, Marks, Reason

SECONDS_PER_CALL = 0.15
# A word is repeated when it stands three times within about a paragraph.
REPEATS = 3
REPEAT_REACH = 600
# How sure its best alternative must be: of a repeated word, and of any other phrase.
FAIR, STRONG = 0.2, 0.45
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
    repeated = _repeated_words(text, start - 2 * REPEAT_REACH, start + _STRETCH + 2 * REPEAT_REACH)
    marks: list[Mark] = []
    position = start
    while first := WORD.search(text, position):
        if position > start and (time.monotonic() > deadline or first.end() > start + _STRETCH):
            return Marks(tuple(marks), position)
        if first.end() > start + _STRETCH + REPEAT_REACH:
            return Marks((), first.end() if first.start() == start else first.start())
        position = sentence_around(text, Span(*first.span())).end
        words = [Span(*match.span()) for match in WORD.finditer(text, first.start(), position)]
        worn = [(strength(phrase_key(word.of(text))), word) for word in words if word in repeated]
        found = _strongest(worn, FAIR, Reason.REPEATED)
        marks += found or _strongest(_phrases(text, words, strength), STRONG, Reason.STRONG)
    return Marks(tuple(marks), None)


@lru_cache(maxsize=20_000)
def _family(word: str) -> str:
    """What "student" and "Students" share; "" for small words and misspellings."""
    key = phrase_key(word)
    if key in _UNNOTICED or len(key) < 3 or not key.isalpha() or not in_dictionary(key):
        return ""
    return base_form(key)


def _repeated_words(text: str, start: int, end: int) -> set[Span]:
    """Of each run of uses, only the one that makes it a repetition."""
    places = defaultdict(list)
    for match in WORD.finditer(text, max(0, start), end):
        places[_family(match[0])].append(Span(*match.span()))
    places.pop("", None)
    found = set()
    for spans in places.values():
        run_end = -REPEAT_REACH
        for first, last in zip(spans, spans[REPEATS - 1 :], strict=False):
            if last.start - first.start <= REPEAT_REACH:
                # With a capital, it may be a name.
                if last.start - run_end > REPEAT_REACH and last.of(text).islower():
                    found.add(last)
                run_end = last.start
    return found


def _strongest(scored: list[tuple[float, Span]], least: float, reason: Reason) -> list[Mark]:
    """At most one for a sentence: underlining everything shows nothing."""
    return [Mark(span, reason) for score, span in sorted(scored)[-1:] if score >= least]


def _phrases(
    text: str, words: list[Span], strength: Callable[[str], float]
) -> list[tuple[float, Span]]:
    scored = []
    for first, word in enumerate(words):
        for last in words[first : first + LONGEST_PHRASE]:
            span = Span(word.start, last.end)
            key = phrase_key(span.of(text))
            as_typed = span.of(text).lower() if first == 0 else span.of(text)
            if key != as_typed:
                break
            if any(map(_family, key.split())):
                scored.append((strength(key), span))
    return scored
