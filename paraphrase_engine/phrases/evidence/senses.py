"""Which of WordNet's senses some wording has. It takes no model, and about a millisecond.

The suggester has read the sentence already: what else it offers there shows what is meant.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from paraphrase_engine.english.inflection import lemmas, parses
from paraphrase_engine.english.spans import phrase_key
from paraphrase_engine.english.word_classes import is_content
from paraphrase_engine.library.lookup import Library
from paraphrase_engine.library.records import Sense
from paraphrase_engine.phrases.evidence.wording import Wording

# How far each of these, naming a word that is meant, speaks for a sense.
_SYNONYM, _IN_DEFINITION = 1.0, 0.6
_RELATED = {"hyponym": 0.25, "also": 0.4, "verb_group": 0.4, "similar": 0.5, "hypernym": 0.5}
# The writer's own word counts as much as this many of the first suggestions.
_ORIGINAL = 1.5
_FADING = 0.85
_USUAL, _OTHER_PART = 1.2, 1.0
# Below this score, nothing but chance speaks for the best sense.
LEAST_SCORE = 0.6
MOST_GLOSS_WORDS = 12
_ASIDE = re.compile(r"\s*\([^()]*\)")


@dataclass(frozen=True)
class Meaning:
    lemma: str
    sense: Sense

    @property
    def gloss(self) -> str:
        """The definition's first part, without its asides."""
        parts = [each.strip(" :,") for each in _ASIDE.sub("", self.sense.definition).split(";")]
        words = next(filter(None, parts), "").replace("`", "'").split()
        return " ".join(words[:MOST_GLOSS_WORDS]) + "…" * (len(words) > MOST_GLOSS_WORDS)


@lru_cache(maxsize=5_000)
def _meanings(library: Library, key: str) -> list[tuple[Meaning, Mapping[str, float]]]:
    """With the words that speak for each."""
    readings = {(parse.lemma, parse.part_of_speech) for parse in parses(key)}
    found = [Meaning(key, sense) for sense in library.senses(key)] + [
        Meaning(lemma, sense)
        for lemma, part in sorted(readings)
        if lemma != key
        for sense in library.senses(lemma, part)
    ]
    return [(meaning, _signs(meaning.sense)) for meaning in found]


def _signs(sense: Sense) -> dict[str, float]:
    related = {w: weight for name, weight in _RELATED.items() for w in sense.related.get(name, ())}
    defining = filter(is_content, re.findall(r"[a-z]+", _ASIDE.sub("", sense.definition)))
    return (
        related | dict.fromkeys(defining, _IN_DEFINITION) | dict.fromkeys(sense.synonyms, _SYNONYM)
    )


@lru_cache(maxsize=1_000)
def _spellings(words: str) -> frozenset[str]:
    """The ways in which WordNet may name some wording: whole, or by its content words."""
    key = phrase_key(words)
    content = (lemma for word in key.split() if is_content(word) for lemma in (word, *lemmas(word)))
    return frozenset([key, *(parse.lemma for parse in parses(key)), *content])


def meaning_of(library: Library, wording: Wording) -> Meaning | None:
    """None, rather than a guess."""
    candidates, own = _meanings(library, wording.key), _spellings(wording.words)
    voters = [(wording.original, _ORIGINAL)]
    voters += [(other, _FADING**place) for place, other in enumerate(wording.others)]
    votes = [(_spellings(words) - own, weight) for words, weight in voters]
    uses = [meaning.sense.count + 1 / len(candidates) for meaning, _ in candidates]

    def score(meaning: Meaning, signs: Mapping[str, float], share: float) -> float:
        support = sum(w * max((signs.get(s, 0) for s in names), default=0) for names, w in votes)
        is_other_part = wording.part not in (None, meaning.sense.part_of_speech)
        return support**0.7 + _USUAL * share**0.5 - _OTHER_PART * is_other_part

    scored = [
        (score(*each, n / sum(uses)), each[0]) for each, n in zip(candidates, uses, strict=True)
    ]
    best, meaning = max(scored, key=lambda pair: pair[0], default=(0, None))
    return meaning if best >= LEAST_SCORE else None
