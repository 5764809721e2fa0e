"""Faults that the rankers forgive, because the people they learnt from also reworded loosely."""

import math
from difflib import SequenceMatcher

import regex

from paraphrase_engine.english.connectives import (
    LINKS,
    NEED_A_COMPLEMENT,
    NO_COMMA_AFTER,
    only_links,
    same_job,
)
from paraphrase_engine.english.inflection import parses, word_family
from paraphrase_engine.english.spans import shared_start
from paraphrase_engine.english.vocabulary import frequency, is_common_word
from paraphrase_engine.english.word_classes import (
    DETERMINERS,
    FUNCTION_WORDS,
    MOVABLE_PARTICLES,
    OBJECT_PRONOUNS,
    PREPOSITIONS,
    PRONOUNS,
    UNCOUNTABLE,
    word_set,
)
from paraphrase_engine.library.lookup import Library
from paraphrase_engine.phrases.candidates.parts import SWAP_FLOOR, in_wordnet
from paraphrase_engine.phrases.candidates.pool import Candidate
from paraphrase_engine.phrases.signals.names import (
    Fit,
    Form,
    Found,
    Meaning,
    MeaningBack,
    PhraseFit,
    Proposed,
    Signals,
)
from paraphrase_engine.phrases.slot import Slot

_LOOSE_ROUTES = {
    Found.PRW,
    Found.TWO_STEPS,
    Found.BROADER,
    Found.NARROWER,
    Found.PHRASAL,
    Found.SWAPS,
    Found.SWAP_ODDS,
}
_LISTING_ROUTES = frozenset(Found) - _LOOSE_ROUTES
_STEM_LETTERS = 5
_PARTITIVES = word_set("all any both few many more most much several some")


def penalty(library: Library, slot: Slot, candidate: Candidate) -> float:
    """What to take off the candidate's log-odds: infinity for one that must not be shown."""
    signals, words = candidate.signals, candidate.phrase.split()
    # How much less likely the sentence is to go on as it does: "we talked | the plan".
    jolt = -signals.get(Fit.GOES_ON, 0)
    if signals.get(Meaning.CONTRADICTION, 0) > 1 or jolt > 3.5:
        return math.inf
    if slot.article and words[-1] in UNCOUNTABLE and _ends_its_noun_phrase(slot):
        return math.inf
    cost = _link_penalty(slot, candidate.phrase) + 0.8 * max(0, jolt - 1.5)
    if len(slot.words) == 1:
        is_a_guess = _is_misspelt(library, slot.key) and not _spelled_alike(slot.key, words[0])
        # People also name words that change the sense: "lover" -> "girlfriend".
        doubt = min(2, 0.3 * max(0, 2.5 - signals.get(Meaning.ENTAILMENT, 2.5)))
        return math.inf if is_a_guess else cost + doubt
    listed = _is_listed(signals)
    is_empty = FUNCTION_WORDS.issuperset(words) and not FUNCTION_WORDS.issuperset(slot.words)
    if (
        ((is_empty or slot.has_punctuation) and not listed and Found.SWAPS not in signals)
        or _loses_an_object(slot, words)
        or _loses_its_noun(slot, words)
        or _breaks_a_quantity(slot, words)
        or _takes_a_preposition_apart(slot, signals)
        or (Found.SWAPS in signals and _spoils_a_pairing(slot, words))
        or _strands_a_particle(library, slot, words)
    ):
        return math.inf
    if signals.get(Found.SWAPS) == 1 and signals[Form.SLOT_CONTENT_WORDS] == 1:
        # "relies on" is as good for "depends on" as "relies" is for "depends".
        cost -= 0.75 * max(0, signals[Found.SWAP_ODDS] + SWAP_FLOOR - candidate.log_odds)
    return cost + (_for_drifting(signals, listed) if MeaningBack.BACK_ENTAILMENT in signals else 0)


def _link_penalty(slot: Slot, phrase: str) -> float:
    """ "However" -> "therefore" changes the logic; "However" -> "although" breaks the grammar."""
    if not only_links(slot.key):
        return 0
    if phrase not in LINKS:
        return 1.5
    stands_alone = slot.after.startswith(",")
    if stands_alone and phrase in NEED_A_COMPLEMENT:
        return math.inf
    if phrase not in same_job(slot.key):
        return math.inf
    return 1.5 if stands_alone and phrase in NO_COMMA_AFTER else 0


def _is_listed(signals: Signals) -> bool:
    """Whether the library gives it for the whole selection."""
    return not _LISTING_ROUTES.isdisjoint(signals)


def _is_misspelt(library: Library, word: str) -> bool:
    """The models cannot know what was meant by it, so they offer whatever fits the sentence."""
    known = any(is_common_word(lemma) or library.senses(lemma) for lemma in word_family(word))
    return word.isalpha() and frequency(word) < 3 and not known


def _spelled_alike(one: str, other: str) -> bool:
    return SequenceMatcher(None, one, other).ratio() > 0.7


def _loses_an_object(slot: Slot, words: list[str]) -> bool:
    """ "stop you from" -> "prevent"."""
    is_verb = any(each.part_of_speech == "verb" for each in parses(slot.key))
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


def _loses_its_noun(slot: Slot, words: list[str]) -> bool:
    """ "a great way" -> "fun", or the article that the noun needs: "good way"."""
    if slot.words[0] not in ("a", "an") or len(slot.words) < 3 or words[0] in DETERMINERS:
        return False
    is_adjective = len(words) == 1 and any(each.tag == "JJ" for each in parses(words[0]))
    return slot.words[-1] not in FUNCTION_WORDS and (is_adjective or words[-1] == slot.words[-1])


def _ends_its_noun_phrase(slot: Slot) -> bool:
    """Only then must its noun be countable: "a research paper" is right."""
    goes_on = regex.match(r" \w", slot.after)
    return not goes_on or FUNCTION_WORDS.issuperset(slot.words_after[:1])


def _spoils_a_pairing(slot: Slot, words: list[str]) -> bool:
    """ "step by step" -> "walk by step", or "good health" -> "healthy health"."""
    content = [word for word in slot.words if word not in FUNCTION_WORDS]
    kept, new = set(words) & set(content), set(words) - set(slot.words)
    return len(set(content)) < len(content) or any(
        shared_start(one, other) >= _STEM_LETTERS for one in kept for other in new
    )


def _breaks_a_quantity(slot: Slot, words: list[str]) -> bool:
    """ "lots of people" -> "many of people"."""
    run = [*words, *slot.words_after[:1]]
    return any(
        quantity in _PARTITIVES and link == "of" and noun not in DETERMINERS | PRONOUNS
        for quantity, link, noun in zip(run, run[1:], run[2:], strict=False)
        if quantity not in slot.words
    )


def _takes_a_preposition_apart(slot: Slot, signals: Signals) -> bool:
    """ "in terms of" -> "in words of"."""
    is_set = {slot.words[0], slot.words[-1]} <= PREPOSITIONS
    return (
        is_set
        and Found.SWAPS in signals
        and not (_is_listed(signals) or Proposed.WRITTEN in signals)
    )


def _for_drifting(signals: Signals, listed: bool) -> float:
    both_ways = min(signals[Meaning.ENTAILMENT], signals[MeaningBack.BACK_ENTAILMENT])
    if both_ways < -2:
        return math.inf
    cost = 0.4 * max(0, 2.5 - both_ways)
    if Found.SWAPS in signals:
        # A swap that makes the phrase far less likely has broken a collocation.
        return cost + 0.15 * max(0, -4 - signals[Fit.FIT_GAIN])
    # A new wording of the whole has nothing of the original to hold its meaning in place.
    if not signals[Form.BARE]:
        cost += min(3, max(-0.4, 3.9 - signals[Meaning.ENTAILMENT]))
        cost += 4 * max(0, 0.6 - signals[Fit.LIKE_SELECTION_2])
    # What is likely gets written, whatever was meant: "take account of" -> "fill out".
    unlike = max(0, 0.6 - signals[PhraseFit.ALONE_COSINE])
    cost += 0.6 * unlike * max(0, signals[Fit.FIT_GAIN] - 1)
    if not listed:
        cost += 2 * unlike + (Proposed.WRITTEN not in signals and Proposed.ECHOED not in signals)
    return cost
