"""The meaning guard, which every rewrite passes before anyone sees it."""

from collections.abc import Sequence

import regex

from paraphrase_engine.english.bleu import overlap
from paraphrase_engine.english.offensive import offensive_words
from paraphrase_engine.english.spans import phrase_key
from paraphrase_engine.english.vocabulary import frequency
from paraphrase_engine.inference.entailment import Entailment
from paraphrase_engine.sentences.guard.facts import changed_fact
from paraphrase_engine.sentences.guard.links import same_links
from paraphrase_engine.sentences.guard.roles import swaps_roles

LEAST_ENTAILMENT = 0.7
MOST_OVERLAP_WITH_SOURCE = 58
MOST_OVERLAP_WITH_OTHERS = 70
LEAST_NEW_WORD_ZIPF = 2.0


def changed_meaning(
    source: str, rewrite: str, entailments: Sequence[Entailment], protected: Sequence[str] = ()
) -> str | None:
    """What differs between two sentences in plain typography, or None. Cheap checks go first."""
    if fact := changed_fact(source, rewrite, protected):
        return fact
    if swaps_roles(source, rewrite):
        return "roles"
    if not same_links(source, rewrite):
        return "links"
    # Each model passes some wrong rewrites with full confidence, but seldom the same ones.
    entailed = all(model.both_ways(source, rewrite) >= LEAST_ENTAILMENT for model in entailments)
    return None if entailed else "entailment"


def wording_fault(source: str, rewrite: str, shown: Sequence[str]) -> str | None:
    """Why a rewrite is not worth showing, whatever it means, or None."""
    new_words = set(phrase_key(rewrite).split()) - set(phrase_key(source).split())
    faults = {
        "near-copy": overlap(rewrite, [source]) > MOST_OVERLAP_WITH_SOURCE,
        "near-duplicate": any(
            overlap(rewrite, [other]) > MOST_OVERLAP_WITH_OTHERS for other in shown
        ),
        "not a sentence": "\n" in rewrite or not regex.match(r"\W*\w+\W+\w", rewrite),
        "unknown word": any(frequency(word) < LEAST_NEW_WORD_ZIPF for word in new_words),
        "offensive": bool(offensive_words(rewrite) - offensive_words(source)),
    }
    return next((fault for fault, found in faults.items() if found), None)
