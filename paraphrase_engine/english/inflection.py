"""Lemmas and inflected forms of look-up keys, of one word or several. Tags are Penn Treebank's."""

from functools import lru_cache
from typing import NamedTuple

import lemminflect

from paraphrase_engine.english.vocabulary import frequency, in_dictionary, listed_lemmas
from paraphrase_engine.english.word_classes import (
    AUXILIARIES,
    FUNCTION_WORDS,
    PREPOSITIONS,
    UNCOUNTABLE,
    PartOfSpeech,
)

TAGS: dict[PartOfSpeech, tuple[str, ...]] = {
    "verb": ("VB", "VBZ", "VBD", "VBN", "VBG"),
    "noun": ("NN", "NNS"),
    "adjective": ("JJ", "JJR", "JJS"),
    "adverb": ("RB", "RBR", "RBS"),
}
PART_OF_SPEECH = {tag: part for part, tags in TAGS.items() for tag in tags}
_UNIVERSAL = {"verb": "VERB", "noun": "NOUN", "adjective": "ADJ", "adverb": "ADV"}
_DEGREE_WORDS = {"JJR": "more", "JJS": "most", "RBR": "more", "RBS": "most"}
_PLURALS = {"person": "people", "people": "people", "staff": "staff", "youth": "youths"}


class Parse(NamedTuple):
    """One way to parse a form: "gave up" is ("give up", "VBD")."""

    lemma: str
    tag: str

    @property
    def part_of_speech(self) -> PartOfSpeech:
        return PART_OF_SPEECH[self.tag]


@lru_cache(maxsize=50_000)
def _forms(lemma: str, part: PartOfSpeech) -> dict[str, tuple[str, ...]]:
    forms = lemminflect.getAllInflections(lemma, _UNIVERSAL[part])
    if part == "noun" and not forms and _is_new_noun(lemma):
        forms = {"NN": (lemma,), "NNS": (f"{lemma}s",)}
    if part == "verb" and "VBD" in forms:
        forms.setdefault("VBN", forms["VBD"])
    if part == "noun" and lemma in _PLURALS:
        forms["NNS"] = (_PLURALS[lemma], *forms.get("NNS", ()))
    return forms


def _is_new_noun(word: str) -> bool:
    """A word such as "smartphone", which is younger than lemminflect's dictionary."""
    return not listed_lemmas(word) and frequency(f"{word}s") >= 2 <= frequency(word)


@lru_cache(maxsize=100_000)
def word_parses(word: str) -> tuple[Parse, ...]:
    if word in FUNCTION_WORDS and word not in AUXILIARIES:
        return ()
    if word in ("am", "are"):
        return (Parse("be", "VB"),)
    known = listed_lemmas(word) or {"NOUN": (word.removesuffix("s"),)}
    return tuple(
        Parse(lemma, tag)
        for part, tags in TAGS.items()
        for lemma in known.get(_UNIVERSAL[part], ())
        for tag in tags
        if word in _forms(lemma, part).get(tag, ())
        # Every noun is listed as its own second plural.
        and (tag != "NNS" or word != lemma or word == _forms(lemma, part)[tag][0])
    )


def _head(words: list[str], part: PartOfSpeech) -> int:
    """Which word inflects: the verb of "fully take part", the first noun of "point of view"."""
    if part == "verb":
        return int(len(words) > 1 and words[0].endswith("ly") and not can_be(words[0], "verb"))
    if part == "noun":
        return next((i - 1 for i, w in enumerate(words) if i and w in PREPOSITIONS), len(words) - 1)
    return 0


def can_be(word: str, part: PartOfSpeech) -> bool:
    return any(parse.part_of_speech == part for parse in word_parses(word))


@lru_cache(maxsize=100_000)
def parses(key: str) -> tuple[Parse, ...]:
    words = key.split()
    if len(words) < 2:
        return word_parses(key)
    if words[0] in ("more", "most") and len(words) == 2:
        ending = "R" if words[0] == "more" else "S"
        graded = [each for each in word_parses(words[1]) if each.tag in ("JJ", "RB")]
        if graded:
            return tuple(Parse(each.lemma, each.tag + ending) for each in graded)
    found = []
    for part in ("verb", "noun"):
        head = _head(words, part)
        if part == "noun" and words[0] in PREPOSITIONS:
            continue
        for lemma, tag in word_parses(words[head]):
            if PART_OF_SPEECH[tag] == part:
                found.append(Parse(" ".join([*words[:head], lemma, *words[head + 1 :]]), tag))
    return tuple(found)


@lru_cache(maxsize=200_000)
def inflect(lemma: str, tag: str) -> tuple[str, ...]:
    """The forms of a lemma: usually one, two for "be" ("was", "were"), none if it has no such."""
    part, words = PART_OF_SPEECH[tag], lemma.split()
    if tag in ("NN", "JJ", "RB"):
        return (lemma,)
    head = _head(words, part)
    word = words[head]
    if word in FUNCTION_WORDS and not (part == "verb" and word in AUXILIARIES):
        return ()
    forms = _forms(word, part).get(tag, ())
    if tag in _DEGREE_WORDS:
        if len(words) > 1:
            return ()
        return tuple(f for f in forms[:1] if frequency(f) > 2) or (f"{_DEGREE_WORDS[tag]} {word}",)
    if tag == "NNS" and words[0] in ("a", "an"):
        return ()
    if tag == "NNS" and word in UNCOUNTABLE:
        forms = (word,)
    elif word == "be":
        forms = ("be", "are", "am") if tag == "VB" else forms
    else:
        forms = forms[:1]
    return tuple(" ".join([*words[:head], form, *words[head + 1 :]]) for form in forms)


def inflect_like(key: str, tag: str) -> tuple[str, ...]:
    """Any form of a phrase, put into the form `tag`: ("relied on", "VBZ") gives "relies on"."""
    lemmas = [each.lemma for each in parses(key) if each.part_of_speech == PART_OF_SPEECH[tag]]
    return inflect(lemmas[0], tag) if lemmas else ()


def other_forms(parse: Parse) -> list[str]:
    """Every form of the parse's lemma, the lemma first."""
    tags = TAGS[parse.part_of_speech]
    return list(dict.fromkeys(form for tag in tags for form in inflect(parse.lemma, tag)))


@lru_cache(maxsize=100_000)
def lemmas(word: str) -> tuple[str, ...]:
    """Every dictionary form of a lower-case word, or the word itself if none is known."""
    return tuple(dict.fromkeys(parse.lemma for parse in word_parses(word))) or (word,)


@lru_cache(maxsize=100_000)
def word_family(word: str) -> frozenset[str]:
    """The word and its lemmas. Two forms of one word have families that meet."""
    return frozenset([word, *lemmas(word)])


def base_form(key: str) -> str:
    """One form to stand for all of a phrase's, where its part of speech is not known."""
    return min([key, *(each.lemma for each in parses(key))], key=lambda form: (len(form), form))


def same_but_for_inflection(first: str, second: str) -> bool:
    ones, others = first.split(), second.split()
    return len(ones) == len(others) and all(
        word_family(one) & word_family(other) for one, other in zip(ones, others, strict=True)
    )


def possessive(phrase: str) -> str:
    """ "the kids'", but "the children's" and "the boss's"."""
    word = phrase.split()[-1].lower()
    is_plural = word.endswith("s") and any(each.tag == "NNS" for each in word_parses(word))
    return f"{phrase}'" if is_plural else f"{phrase}'s"


def guess_parse(word: str, tag: str) -> tuple[Parse, ...]:
    """By the regular endings, for one word that the dictionary lacks: "vlogged"."""
    if " " in word or tag not in PART_OF_SPEECH or in_dictionary(word):
        return ()
    guesses = lemminflect.getLemma(word, _UNIVERSAL[PART_OF_SPEECH[tag]])
    return tuple(Parse(lemma, tag) for lemma in guesses)


def guess_form(lemma: str, tag: str) -> tuple[str, ...]:
    """By the regular endings, for a noun or verb that the dictionary lacks."""
    part, words = PART_OF_SPEECH[tag], lemma.split()
    head = _head(words, part)
    if part not in ("noun", "verb") or in_dictionary(words[head]):
        return ()
    forms = lemminflect.getInflection(words[head], tag)[:1]
    return tuple(" ".join([*words[:head], form, *words[head + 1 :]]) for form in forms)
