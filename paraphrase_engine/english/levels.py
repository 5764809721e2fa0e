"""How hard a word is for a learner."""

from functools import cache, lru_cache

from cefrpy import CEFRAnalyzer

from paraphrase_engine.english.inflection import word_family
from paraphrase_engine.english.vocabulary import frequency


@cache
def _analyzer() -> CEFRAnalyzer:
    return CEFRAnalyzer()


@lru_cache(maxsize=100_000)
def _word_level(word: str) -> float:
    by_frequency = min(6, max(1, 10 - 1.7 * frequency(word)))
    listed = [_analyzer().get_average_word_level_float(lemma) for lemma in word_family(word)]
    return (min(filter(None, listed), default=by_frequency) + by_frequency) / 2


def difficulty(key: str) -> float:
    """Of the hardest word, from 1 (A1) to 6 (C2): the mean of its listed level and its rarity."""
    return max(map(_word_level, key.split()))
