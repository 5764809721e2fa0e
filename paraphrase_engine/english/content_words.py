"""Which words carry content, and their dictionary forms."""

from collections.abc import Iterable
from functools import lru_cache

import regex
from lemminflect import getAllLemmas

from paraphrase_engine.english.word_classes import FUNCTION_WORDS, NUMBERS, word_set

# Never linked to the graph. Trained layers expect this very list.
STOP_WORDS = word_set(
    """
    a about above across after again against all along also although am among an and another any
    are around as at be because been before being below between both but by can cannot could did do
    does doing down during each either even ever every for from had has have having he her here
    hers herself him himself his how however i if in into is it its itself just many may me might
    mine more most much must my myself neither no nor not of off on once one only onto or other
    others our ours ourselves out over own per s shall she should since so some such than that the
    their theirs them themselves then there these they this those though through to too toward
    towards under unless until up upon us very via was we were what whatever when whenever where
    whereas whether which while who whom whose why will with within without would yet you your
    yours yourself yourselves
    """
)


def any_of(words: str) -> regex.Pattern:
    return regex.compile(rf"\b(?:{words})\b", regex.IGNORECASE)


def kinds_of(*rows: tuple[str, str]) -> list[tuple[regex.Pattern, regex.Pattern]]:
    """For `keeps_each_kind`, from each kind's marks and the words that may stand in for them."""
    return [
        (any_of(marks), any_of(f"{marks}|{stand_ins}" if stand_ins else marks))
        for marks, stand_ins in rows
    ]


def keeps_each_kind(
    source: str, rewrite: str, kinds: Iterable[tuple[regex.Pattern, regex.Pattern]]
) -> bool:
    """Each kind is (marks, accepted): where one sentence has a mark, the other must match too."""
    return not any(
        marks.search(one) and not accepted.search(other)
        for marks, accepted in kinds
        for one, other in ((source, rewrite), (rewrite, source))
    )


def is_content(word: str) -> bool:
    return word.split("'")[0] not in STOP_WORDS and not word.endswith("n't")


@lru_cache(maxsize=50_000)
def lemmas(word: str) -> tuple[str, ...]:
    """Every dictionary form of a lower-case word, or the word itself if none is known."""
    found = [lemma for forms in getAllLemmas(word).values() for lemma in forms]
    return tuple(dict.fromkeys(found)) or (word,)


def is_english(word: str) -> bool:
    return (
        not is_content(word)
        or word in FUNCTION_WORDS
        or word in NUMBERS
        or bool(getAllLemmas(word.removesuffix("'s")))
    )
