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
from paraphrase_engine.phrases.evidence.memory import remembered
from paraphrase_engine.phrases.evidence.wording import Wording

# How far each of these, naming a word that is meant, speaks for a sense.
_SYNONYM, _IN_DEFINITION = 1.0, 0.6
_RELATED = {"hyponym": 0.25, "also": 0.4, "verb_group": 0.4, "similar": 0.5, "hypernym": 0.35}
# Weights: of the writer's own word, of the other suggestions, of how usual the sense is, and of
# its being another part of speech. docs/methods/evidence.md says how they were fitted.
_ORIGINAL, _OTHERS, _USUAL, _OTHER_PART = 1.5, 2.4, 2.9, -1.75
# For one of the sense's own examples having the same neighbour, as in "results indicate".
_SAME_NEIGHBOUR = 3.5
_FADING = 0.85
# For a sense that none of the leading words speaks for, while several speak for others.
_OUTVOTED, _LEADING = -2.0, 3
# For a sense that WordNet marks as of one field, as in "(law) ..." or "...; in medicine".
_TECHNICAL, _FIELD = -2.0, re.compile(r"^\((?!plural)[a-z]+\) |; in [a-z]+$")
# Below this score, the best sense is mostly wrong.
LEAST_SCORE = 2.0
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


@remembered
def _meanings(library: Library, key: str) -> list[tuple[Meaning, Mapping[str, float], float]]:
    """Each with the words that speak for it, and its share of the wording's uses."""
    readings = {(parse.lemma, parse.part_of_speech) for parse in parses(key)}
    found = [Meaning(key, sense) for sense in library.senses(key)] + [
        Meaning(lemma, sense)
        for lemma, part in sorted(readings)
        if lemma != key
        for sense in library.senses(lemma, part)
    ]
    uses = [each.sense.count + 1 / len(found) for each in found]
    return [(each, _signs(each.sense), n / sum(uses)) for each, n in zip(found, uses, strict=True)]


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
    voters = [_spellings(words) - own for words in (wording.original, *wording.others)]

    votes = [
        [max((signs[name] for name in names & signs.keys()), default=0) for names in voters]
        for _, signs, _ in candidates
    ]
    # Those of the writer's word and the first suggestions that speak for any sense.
    telling = [n for n in range(len(voters))[: _LEADING + 1] if any(each[n] for each in votes)]

    def score(meaning: Meaning, share: float, its_votes: list[float]) -> float:
        original, *others = its_votes
        is_beside = _has_the_neighbour(meaning, wording)
        is_outvoted = len(telling) > 1 and not (is_beside or any(its_votes[n] for n in telling))
        return (
            _ORIGINAL * original
            + _OTHERS * sum(_FADING**place * vote for place, vote in enumerate(others)) ** 0.7
            + _USUAL * share**0.5
            + _OUTVOTED * is_outvoted
            + _OTHER_PART * (wording.part not in (None, meaning.sense.part_of_speech))
            + _TECHNICAL * bool(_FIELD.search(meaning.sense.definition))
            + _SAME_NEIGHBOUR * is_beside
        )

    scored = (
        (score(meaning, share, its_votes), meaning)
        for (meaning, _, share), its_votes in zip(candidates, votes, strict=True)
    )
    best, meaning = max(scored, key=lambda pair: pair[0], default=(0, None))
    return meaning if best >= LEAST_SCORE else None


def _has_the_neighbour(meaning: Meaning, wording: Wording) -> bool:
    (left, right), text = wording.neighbours, " | ".join(meaning.sense.examples).lower()
    beside = re.findall(rf"\b{re.escape(left)} (\w+)", text) if left and left in text else []
    beside += re.findall(rf"(\w+) {re.escape(right)}\b", text) if right and right in text else []
    names = {meaning.lemma, *meaning.sense.synonyms}
    return any(not names.isdisjoint(lemmas(word)) for word in beside)
