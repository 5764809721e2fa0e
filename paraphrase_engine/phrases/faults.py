"""Faults that the rankers forgive, because the people they learnt from also reworded loosely."""

import math
from difflib import SequenceMatcher

from paraphrase_engine.library.lookup import Library
from paraphrase_engine.phrases.candidates import Candidate, Signals
from paraphrase_engine.phrases.connectives import link_penalty
from paraphrase_engine.phrases.inflection import frequency, lemmas, readings
from paraphrase_engine.phrases.parts import in_wordnet
from paraphrase_engine.phrases.screening import is_english
from paraphrase_engine.phrases.slot import Slot
from paraphrase_engine.phrases.words import FUNCTION_WORDS, MOVABLE_PARTICLES, OBJECT_PRONOUNS

_FROM_THE_LIBRARY = ("table", "dictionary", "synonym", "similar", "swaps", "with_")


def penalty(library: Library, slot: Slot, candidate: Candidate) -> float:
    """What to take off the candidate's log-odds: infinity for one that must not be shown."""
    signals, words = candidate.signals, candidate.phrase.split()
    # How much less likely the sentence is to go on as it does: "we talked | the plan".
    jolt = -signals.get("goes_on", 0)
    if signals.get("contradiction", 0) > 1 or jolt > 3.5:
        return math.inf
    cost = link_penalty(slot, candidate.phrase) + 0.8 * max(0, jolt - 1.5)
    if len(slot.words) == 1:
        is_a_guess = _is_misspelt(library, slot.key) and not _spelled_alike(slot.key, words[0])
        return math.inf if is_a_guess else cost
    listed = any(origin in name for name in signals for origin in _FROM_THE_LIBRARY)
    is_empty = FUNCTION_WORDS.issuperset(words) and not FUNCTION_WORDS.issuperset(slot.words)
    if (
        (is_empty and not listed)
        or _loses_an_object(slot, words)
        or _strands_a_particle(library, slot, words)
    ):
        return math.inf
    return cost + (_for_drifting(signals, listed) if "back_entailment" in signals else 0)


def _is_misspelt(library: Library, word: str) -> bool:
    """The models cannot know what was meant by it, so they offer whatever fits the sentence."""
    known = any(is_english(lemma) or library.senses(lemma) for lemma in lemmas(word))
    return word.isalpha() and frequency(word) < 3 and not known


def _spelled_alike(one: str, other: str) -> bool:
    return SequenceMatcher(None, one, other).ratio() > 0.7


def _loses_an_object(slot: Slot, words: list[str]) -> bool:
    """ "stop you from" -> "prevent"."""
    is_verb = any(each.part_of_speech == "verb" for each in readings(slot.key))
    objects = OBJECT_PRONOUNS.intersection(slot.words[1:])
    return is_verb and not objects <= set(words)


def _strands_a_particle(library: Library, slot: Slot, words: list[str]) -> bool:
    """ "help each other out" -> "assist each other out"."""
    particle = slot.words[-1]
    return (
        particle in MOVABLE_PARTICLES
        and words[-1] == particle
        and in_wordnet(library, f"{slot.words[0]} {particle}")
        and words[1:] == slot.words[1:]
        and not in_wordnet(library, f"{words[0]} {particle}")
    )


def _for_drifting(signals: Signals, listed: bool) -> float:
    both_ways = min(signals["entailment"], signals["back_entailment"])
    if both_ways < -2:
        return math.inf
    # What is likely gets written, whatever was meant: "take account of" -> "fill out".
    unlike = max(0, 0.6 - signals["alone_cosine"])
    cost = 0.4 * max(0, 2.5 - both_ways) + 0.6 * unlike * max(0, signals["fit_gain"] - 2)
    if not listed:
        cost += 3 * unlike + ("written" not in signals and "echoed" not in signals)
    if "swaps" in signals:
        # A swap that makes the phrase far less likely has broken a collocation.
        cost += 0.3 * max(0, -4 - signals["fit_gain"])
    return cost
