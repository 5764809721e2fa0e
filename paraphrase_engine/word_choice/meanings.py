"""What a word of another language may mean, and every English form that could stand for it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice

from paraphrase_engine.english.inflection import TAGS, Parse, can_be, inflect, parses
from paraphrase_engine.english.offensive import is_offensive
from paraphrase_engine.english.spans import WORD
from paraphrase_engine.english.vocabulary import frequency, in_dictionary, is_common_word
from paraphrase_engine.english.word_classes import (
    FUNCTION_WORDS,
    GOVERNED,
    PartOfSpeech,
    is_content,
)
from paraphrase_engine.library.lookup import Library
from paraphrase_engine.word_choice.headwords import guessed_headwords, headwords, infinitives

MOST_MEANINGS = 12
_SENSE_ID = re.compile(r"\d{8}-([nvar])")
_PARTS: dict[str, PartOfSpeech] = {"n": "noun", "v": "verb", "a": "adjective", "r": "adverb"}
# What a foreign word's ending or prefix says, and English says with a word of its own.
_JOINED_ON = re.compile(r"^(?:an?|the|i|you|s?he|it|we|they|my|your|his|her) | (?:an?|the)$")
_RAREST = 2.0
_ALIGNED = ("parallel", "aligned", "tmx", "moses")
# A corpus's alignments have accidents, which a dictionary has not.
_CORPUS_WEIGHT = 0.6
_DERIVED_WEIGHT = 0.4
_SENTENCES_READ = 40
_USUALLY = 0.3
_FEW_SENSES = 4
_WIDENED = 3


@dataclass(frozen=True)
class Meaning:
    lemma: str
    # Empty where the source does not say.
    parts: frozenset[PartOfSpeech]
    weight: float


def meanings_of(library: Library, word: str, language: str, *, guess: bool) -> list[Meaning]:
    """The likeliest first. With `guess`, a word that is not listed loses or changes its ending."""
    # A corpus has its words as they were spelled.
    keys = dict.fromkeys([*headwords(word, language), word.lower()], 1.0)
    groups = [keys]
    if guess:
        groups = [dict.fromkeys(infinitives(word, language), _DERIVED_WEIGHT) | keys]
        groups += (dict.fromkeys(each, 1.0) for each in guessed_headwords(word, language))
    return next(filter(None, (_listed(library, each, language) for each in groups)), [])


def _listed(library: Library, keys: Mapping[str, float], language: str) -> list[Meaning]:
    aligned = {each.name for each in library.sources if each.description.format in _ALIGNED}
    weights: dict[str, float] = defaultdict(float)
    parts: dict[str, set[PartOfSpeech]] = defaultdict(set)
    for key, likelihood in keys.items():
        for source, items in library.meanings(key, language).items():
            found = list(_english(library, items, is_corpus=source in aligned))
            total = sum(weight for *_, weight in found)
            scale = _CORPUS_WEIGHT if source in aligned else 1 / (total or 1)
            for lemma, part, weight in found:
                weights[lemma] += weight * scale * likelihood
                parts[lemma].update([part] if part else (p.part_of_speech for p in parses(lemma)))
    usable = [lemma for lemma in weights if _is_usable(library, lemma)]
    best = sorted(usable, key=lambda lemma: -weights[lemma])[:MOST_MEANINGS]
    total = sum(weights[lemma] for lemma in best)
    return [Meaning(lemma, frozenset(parts[lemma]), weights[lemma] / total) for lemma in best]


def _english(
    library: Library, items: Mapping[str, float], *, is_corpus: bool
) -> Iterator[tuple[str, PartOfSpeech | None, float]]:
    for item, weight in items.items():
        if sense := _SENSE_ID.fullmatch(item):
            for lemma, uses in library.members(item).items():
                # A word counts by how common it is in this sense, and by how seldom it has another.
                others = library.senses(lemma, _PARTS[sense[1]])
                share = (uses + 0.5) / (sum(each.count + 0.5 for each in others) or 1)
                commonness = (uses + 10 ** (frequency(lemma) - 4)) ** 0.5
                yield lemma, _PARTS[sense[1]], share**0.5 * commonness / (1 + lemma.count(" "))
        elif item.startswith("to ") and can_be(item.split()[1], "verb"):
            yield item.removeprefix("to "), "verb", weight
        else:
            yield (_lemma_of(_JOINED_ON.sub("", item)) if is_corpus else item), None, weight


def _lemma_of(key: str) -> str:
    lemmas = [each.lemma for each in parses(key)]
    return key if key in lemmas or not lemmas else lemmas[0]


def _is_usable(library: Library, lemma: str) -> bool:
    words = lemma.split()
    is_english = all(frequency(word) >= _RAREST and word.isascii() for word in words)
    known = any(map(in_dictionary, words)) or library.senses(lemma)
    return bool(is_english and known) and not is_offensive(lemma) and not library.is_blocked(lemma)


def neighbours_of(library: Library, meanings: list[Meaning]) -> list[Meaning]:
    """For a small dictionary that lacks the wording needed: its meanings' close paraphrases, and
    their forms in other parts of speech."""
    weights: dict[str, float] = defaultdict(float)
    for meaning in meanings[:_WIDENED]:
        lemma = meaning.lemma
        derived = (word for word in library.related(lemma, "derived") if word[:4] == lemma[:4])
        close = dict.fromkeys(islice(derived, _WIDENED), _DERIVED_WEIGHT)
        close = _paraphrases(library, meaning) | close
        for other, weight in close.items():
            weights[other] += meaning.weight * weight
    new = weights.keys() - {each.lemma for each in meanings}
    usable = sorted(
        (key for key in new if _is_usable(library, key)), key=lambda k: (-weights[k], k)
    )
    return [
        Meaning(key, frozenset(each.part_of_speech for each in parses(key)), weights[key])
        for key in usable[:MOST_MEANINGS]
    ]


def _paraphrases(library: Library, meaning: Meaning) -> dict[str, float]:
    """Lemmas, in the meaning's part of speech."""
    found: dict[str, float] = defaultdict(float)
    for other, weight in islice(library.paraphrases(meaning.lemma).items(), 2 * MOST_MEANINGS):
        lemmas = [each.lemma for each in parses(other) if each.part_of_speech in meaning.parts]
        if lemmas and is_content(other.split()[0]):
            found[lemmas[0]] += weight
    return found


def wordings(library: Library, meaning: Meaning, tail: str) -> dict[Parse, float]:
    """Each form, with its share of the meaning's weight. `tail` is a preposition that follows."""
    lemma = meaning.lemma.removesuffix(f" {tail}") if tail else meaning.lemma
    found = {Parse(lemma, ""): 1.0}
    for part in meaning.parts:
        tags = TAGS[part] if part in ("noun", "verb") else ()
        found |= {Parse(form, tag): 1 for tag in tags for form in inflect(lemma, tag)}
    if "verb" in meaning.parts and not tail and (link := _usual_preposition(library, lemma)):
        linked = (Parse(f"{form} {link}", tag) for form, tag in [*found] if tag.startswith("V"))
        found |= dict.fromkeys(linked, 1)
    # Many languages have one word for "be tired" and "tired", or "quick" and "quickly".
    adverb = re.sub("(?<=[^aeiou])y$", "i", re.sub("(?<=[bt])le$", "", lemma)) + "ly"
    if "adjective" in meaning.parts and is_common_word(adverb):
        found[Parse(adverb, "RB")] = _DERIVED_WEIGHT
    if lemma.startswith("be "):
        found[Parse(lemma.removeprefix("be "), "JJ")] = 1
    return found


def _usual_preposition(library: Library, verb: str) -> str:
    """ "in" for "participate": the foreign verb may well take its object without one."""
    if verb.split()[-1] in FUNCTION_WORDS:
        return ""
    found = library.occurrences([*inflect(verb, "VB"), *inflect(verb, "VBG")], _SENTENCES_READ)
    following = [word[0] for each in found if (word := WORD.match(each.text, each.span.end + 1))]
    link = max(sorted(GOVERNED), key=following.count)
    # A verb of many senses gets another with each preposition: "look at", "look for".
    is_idiom = library.senses(f"{verb} {link}") and len(library.senses(verb, "verb")) > _FEW_SENSES
    return link if following.count(link) >= max(2, _USUALLY * len(found)) and not is_idiom else ""
