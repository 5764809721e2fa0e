"""Candidates spoilt on purpose. They keep their evidence, so only a reading can tell them apart."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace

from paraphrase_engine.english.inflection import inflect, parses
from paraphrase_engine.english.word_classes import GOVERNED
from paraphrase_engine.phrases.candidates.pool import Candidate
from paraphrase_engine.phrases.slot import Slot

_WRONG_FORM = {"VB": "VBG", "VBZ": "VB", "VBG": "VB", "VBD": "VBG", "VBN": "VB", "NNS": "NN"}
# Adverbs and adjectives carry hedges, amounts and times.
_QUALIFIERS = ("RB", "JJ")
_SOURCES = 4


def spoilt(slot: Slot, shortlist: Sequence[Candidate]) -> list[Candidate]:
    """One for a word and two for a phrase, each with a fault of another kind."""
    chance = random.Random(repr(slot))
    taken = {slot.key, *(each.wording(slot) for each in shortlist)}
    by_kind = {}
    for source in chance.sample(shortlist[:_SOURCES], min(_SOURCES, len(shortlist))):
        for kind, phrase, tail in _faults(slot, source, chance):
            made = replace(source, phrase=phrase, tail=tail, signals=dict(source.signals))
            if made.wording(slot) not in taken:
                by_kind[kind] = made
    return chance.sample(list(by_kind.values()), min(len(by_kind), len(slot.words), 2))


def _faults(slot: Slot, source: Candidate, chance: random.Random) -> Iterator[tuple[str, str, str]]:
    words, tail = source.phrase.split(), source.tail
    other = chance.choice(sorted({"at", "by", "from", "of", "on", "with"} - {tail, *words}) or [""])
    qualifiers = {word.key for word in slot.tokens if word.tag.startswith(_QUALIFIERS)}
    if tail in GOVERNED:
        yield "preposition", source.phrase, other
    for n, word in enumerate(words if len(words) > 1 else ()):
        without = " ".join(words[:n] + words[n + 1 :])
        if word in GOVERNED:
            yield "preposition", " ".join([*words[:n], other, *words[n + 1 :]]), tail
        elif word in ("a", "an"):
            yield "article", without, tail
        elif word in qualifiers:
            yield "qualifier", without, tail
    for lemma, tag in () if slot.bare else parses(source.phrase)[:1]:
        for form in inflect(lemma, _WRONG_FORM[tag])[:1] if tag in _WRONG_FORM else ():
            yield "form", form, tail
