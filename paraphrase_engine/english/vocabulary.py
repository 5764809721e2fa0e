"""Which lower-case words are English, and how common they are."""

from collections.abc import Mapping
from functools import lru_cache

import lemminflect
from wordfreq import zipf_frequency

from paraphrase_engine.english.spans import split_clitic
from paraphrase_engine.english.word_classes import (
    FUNCTION_WORDS,
    NEGATIONS,
    NUMBERS,
    SHORT_WORDS,
    is_content,
)

# Rarer words than this, about once in five million, are of no use to a learner.
RAREST = 2.3


@lru_cache(maxsize=200_000)
def frequency(word: str) -> float:
    """On the Zipf scale: 3 is once in a million words, 6 once in a thousand."""
    return zipf_frequency(word, "en")


@lru_cache(maxsize=100_000)
def listed_lemmas(word: str) -> Mapping[str, tuple[str, ...]]:
    """By universal part of speech. lemminflect copies its entry at each call, which is slow."""
    return lemminflect.getAllLemmas(word)


def in_dictionary(word: str) -> bool:
    """However rare. Names, foreign words and misspellings are not."""
    return (
        not is_content(word)
        or word in FUNCTION_WORDS
        or word in NUMBERS
        or bool(listed_lemmas(split_clitic(word)[0]))
    )


@lru_cache(maxsize=100_000)
def is_common_word(word: str) -> bool:
    """In the dictionary, and worth a learner's while."""
    if word in FUNCTION_WORDS or word in NEGATIONS or word in NUMBERS:
        return True
    host, clitic = split_clitic(word)
    if clitic:
        return frequency(word) > 3 and (is_common_word(host) or word in ("can't", "won't"))
    if "-" in word:
        return all(map(is_common_word, word.split("-")))
    if len(word) < 3:
        return word in SHORT_WORDS
    return frequency(word) >= RAREST and bool(listed_lemmas(word))
