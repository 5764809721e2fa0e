"""How two words are related: as forms of one word, as a learner might make them."""

from functools import lru_cache

import regex

from paraphrase_engine.corrections.spelling import is_word
from paraphrase_engine.english.inflection import other_forms, word_parses
from paraphrase_engine.english.spans import shared_start
from paraphrase_engine.english.vocabulary import frequency

_REGULAR_ENDING = regex.compile(r"(?:s|es|d|ed|er|est)$")
_SUFFIX = regex.compile(
    r"e?|y|i?ly|ally|i?ness|ful(?:ly)?|(?:ic)?al|ic|i?ous|ive|[ai]?ble|[ae]n(?:t|ce|cy)|t|ce|cy"
    r"|(?:a|ica)?t?ion|ment|i?ty|ility|ing|e?d|th|ure"
)
_SHORTEST_ROOT = 4
_RAREST = 2.5


@lru_cache(maxsize=20_000)
def headwords(key: str) -> frozenset[str]:
    """Its lemmas. Those of a non-word are what a regular ending was added to: "childs"."""
    lemmas = {parse.lemma for parse in word_parses(key)}
    if not is_word(key):
        stems = (key[: end.start()] for end in _REGULAR_ENDING.finditer(key, overlapped=True))
        lemmas |= {parse.lemma for stem in stems for parse in word_parses(stem)}
    return frozenset(lemmas)


def are_inflections(one: str, other: str) -> bool:
    return bool(headwords(one) & headwords(other))


def are_derived(one: str, other: str) -> bool:
    """As "safe" and "safety" are."""
    return any(
        _SUFFIX.fullmatch(one[root:]) and _SUFFIX.fullmatch(other[root:])
        for root in range(_SHORTEST_ROOT, shared_start(one, other) + 1)
    )


@lru_cache(maxsize=20_000)
def forms_of(key: str) -> tuple[str, ...]:
    """Its other inflections, and the adverb of an adjective or the reverse."""
    forms = [
        form
        for lemma in sorted(headwords(key))
        for parse in word_parses(lemma)
        if parse.lemma == lemma
        for form in other_forms(parse)
    ]
    if len(key) >= _SHORTEST_ROOT:
        forms += [key.removesuffix("ly"), f"{key}ly"]
    return tuple(
        form
        for form in dict.fromkeys(forms)
        if form != key and " " not in form and is_word(form) and frequency(form) >= _RAREST
    )
