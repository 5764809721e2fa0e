"""Why a rewrite is not worth showing, whatever it means."""

from collections.abc import Sequence

import regex

from paraphrase_engine.english.bleu import overlap
from paraphrase_engine.english.offensive import offensive_words
from paraphrase_engine.english.spans import phrase_key
from paraphrase_engine.english.vocabulary import frequency
from paraphrase_engine.english.word_classes import is_content
from paraphrase_engine.sentences.guard.pairs import Pair

MOST_OVERLAP_WITH_SOURCE = 78
MOST_OVERLAP_WITH_OTHERS = 70
LEAST_NEW_WORD_ZIPF = 2.0


def _is_a_near_copy(pair: Pair) -> bool:
    old, new = pair.keys
    changed = (old[n] for each in pair.differences for n in each.old)
    added = (new[n] for each in pair.differences for n in each.new)
    rewords = any(word.isalpha() and is_content(word) for word in (*changed, *added))
    return not rewords or overlap(pair.rewrite, [pair.source]) > MOST_OVERLAP_WITH_SOURCE


def wording_fault(source: str, rewrite: str, shown: Sequence[str]) -> str | None:
    new_words = set(phrase_key(rewrite).split()) - set(phrase_key(source).split())
    faults = {
        "near-copy": _is_a_near_copy(Pair(source, rewrite)),
        "near-duplicate": any(
            overlap(rewrite, [other]) > MOST_OVERLAP_WITH_OTHERS for other in shown
        ),
        "not a sentence": "\n" in rewrite or not regex.match(r"\W*\w+\W+\w", rewrite),
        "unknown word": any(frequency(word) < LEAST_NEW_WORD_ZIPF for word in new_words),
        "offensive": bool(offensive_words(rewrite) - offensive_words(source)),
    }
    return next((fault for fault, found in faults.items() if found), None)
