"""Taking a phrase of several words apart, and putting it together again."""

from collections.abc import Iterable
from dataclasses import dataclass

from paraphrase_engine.english.inflection import parses
from paraphrase_engine.english.spans import Span, phrase_key, split_clitic, word_spans
from paraphrase_engine.english.vocabulary import frequency
from paraphrase_engine.english.word_classes import (
    DETERMINERS,
    FUNCTION_WORDS,
    MOVABLE_PARTICLES,
    OBJECT_PRONOUNS,
    PARTICLES,
    takes_a_possessive,
)
from paraphrase_engine.library.lookup import Library
from paraphrase_engine.phrases.slot import Slot

_MOST_PARTS = 3


@dataclass(frozen=True)
class Swap:
    # Within the slot's phrase.
    span: Span
    phrase: str


def in_wordnet(library: Library, key: str) -> bool:
    return any(library.senses(lemma) for lemma in {key, *(each.lemma for each in parses(key))})


def parts_of(library: Library, slot: Slot) -> list[Span]:
    """The rarest few content words, or set phrases such as "find out", in order."""
    spans, parts = word_spans(slot.phrase), []
    while spans:
        span = spans.pop(0)
        if spans and len(slot.words) > 2:
            pair = Span(span.start, spans[0].end)
            if in_wordnet(library, phrase_key(pair.of(slot.phrase))):
                span, spans = pair, spans[1:]
        if set(phrase_key(span.of(slot.phrase)).split()) - FUNCTION_WORDS:
            host, clitic = split_clitic(span.of(slot.phrase))
            is_possessive = clitic == "'s" and takes_a_possessive(host.lower())
            parts.append(Span(span.start, span.start + len(host)) if is_possessive else span)
    parts.sort(key=lambda part: frequency(part.of(slot.phrase)))
    return sorted(parts[:_MOST_PARTS])


def inner_phrases(slot: Slot) -> list[Span]:
    """What is left, if it is several words, when small words are taken off the phrase's ends."""
    spans = word_spans(slot.phrase)
    content = [n for n, s in enumerate(spans) if s.of(slot.phrase).lower() not in FUNCTION_WORDS]
    return [
        Span(spans[first].start, spans[last].end)
        for first in (range(content[0] + 1) if content else ())
        for last in range(content[-1], len(spans))
        if 0 < last - first < len(spans) - 1
    ]


def swapped(slot: Slot, swaps: Iterable[Swap]) -> str:
    text = slot.phrase
    for swap in sorted(swaps, key=lambda each: -each.span.start):
        text = text[: swap.span.start] + swap.phrase + text[swap.span.end :]
    # As a key, "kids' ideas" has no apostrophe. The edit puts it back.
    return slot.with_right_articles(phrase_key(text.replace("s's ", "s ")))


def split_verb(library: Library, key: str) -> tuple[str, str] | None:
    """ "picked it up" is ("picked up", "it")."""
    words = key.split()
    if not 3 <= len(words) <= 5 or words[-1] not in PARTICLES:
        return None
    verb, its_object = f"{words[0]} {words[-1]}", words[1:-1]
    if len(its_object) > 1:
        is_object = its_object[0] in DETERMINERS and words[-1] in MOVABLE_PARTICLES
    else:
        is_object = its_object[0] in OBJECT_PRONOUNS | {"this", "that", "things", "people"}
    lemmas = [each.lemma for each in parses(verb) if each.part_of_speech == "verb"]
    if is_object and any(
        library.senses(lemma, "verb") or library.school_paraphrases(lemma) for lemma in lemmas
    ):
        return verb, " ".join(its_object)
    return None


def with_object(verb: str, its_object: str) -> str:
    """ "lift it up", but "collect it" and "call for it"."""
    first, _, rest = verb.partition(" ")
    return f"{first} {its_object} {rest}" if rest in MOVABLE_PARTICLES else f"{verb} {its_object}"
