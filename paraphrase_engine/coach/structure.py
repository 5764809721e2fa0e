"""Sentences that keep the source's structure and only swap words.

Each is aligned with the source in order, by Smith and Waterman's method. Words that are the same or
alike gain, and words that were put in or left out lose.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from paraphrase_engine.coach.credit import without_credit
from paraphrase_engine.coach.likeness import likeness
from paraphrase_engine.coach.reader import Reader
from paraphrase_engine.coach.report import Link
from paraphrase_engine.coach.words import Passage, Word, from_to

GAP = 0.5
# For a word in the place of an unlike one: of the same class (content or small word), or not.
SWAP, MISFIT = -0.05, -0.5
# A sentence must gain so much for each word, and CHANCE more, since short ones match by luck.
CLOSE, CHANCE = 0.54, 0.8
FEWEST_WORDS = 5
# What a part of a sentence must gain to count with the other parts, and to be marked alone.
PART, PART_ALONE = 5.5, 9.0
# For running on from one of the source's sentences into the next.
CROSSING = 1.0


@dataclass(frozen=True)
class _Stretch:
    gain: float
    here: slice
    there: slice


def close_sentences(
    source: Passage, attempt: Passage, reader: Reader | None = None
) -> Iterator[Link]:
    there = [word for word in source.words if not word.is_fixed]
    # What it costs to leave out every word up to each one.
    tolls = GAP * np.arange(len(there)) + CROSSING * np.array([word.sentence for word in there])
    for span, words in zip(attempt.sentences, attempt.by_sentence(), strict=True):
        here = [word for word in without_credit(words) if not (word.is_fixed or word.is_quoted)]
        if not there or len(here) < FEWEST_WORDS:
            continue
        parts = _parts(_gains(here, there, reader), tolls, 0, len(here), least=CLOSE)
        if sum(part.gain for part in parts) >= CLOSE * len(here) + CHANCE:
            yield Link(span, from_to(there[parts[0].there]))
        else:
            for part in sorted(parts, key=lambda part: part.here.start):
                if part.gain >= max(PART_ALONE, CLOSE * len(here[part.here]) + 2 * CHANCE):
                    yield Link(from_to(here[part.here]), from_to(there[part.there]))


def _gains(here: Sequence[Word], there: Sequence[Word], reader: Reader | None) -> np.ndarray:
    left, right = (np.array([word.is_content for word in words]) for words in (here, there))
    unlike = np.where(left[:, None] == right, SWAP, MISFIT)
    return unlike + (1 - unlike) * likeness(here, there, reader)


def _parts(
    gains: np.ndarray, tolls: np.ndarray, first: int, end: int, least: float = PART
) -> list[_Stretch]:
    """The best stretch among some words, then those among the words before it and after it."""
    best = _best_stretch(gains, tolls, first, end)
    if best.gain < least:
        return []
    before, after = (first, best.here.start), (best.here.stop, end)
    return [best, *_parts(gains, tolls, *before), *_parts(gains, tolls, *after)]


def _totals(gains: np.ndarray, tolls: np.ndarray) -> np.ndarray:
    """The gain of the best stretch that ends at each pair of words."""
    totals = np.zeros((len(gains) + 1, gains.shape[1] + 1))
    crossings = (np.diff(tolls, prepend=tolls[:1]) - GAP).clip(0)
    for above, row, gain in zip(totals, totals[1:], gains, strict=False):
        best = np.maximum((above[:-1] - crossings).clip(0) + gain, above[1:] - GAP).clip(0)
        # Leaving out words of the source, for the whole row at once.
        row[1:] = np.maximum.accumulate(best + tolls) - tolls
    return totals


def _best_stretch(gains: np.ndarray, tolls: np.ndarray, first: int, end: int) -> _Stretch:
    totals = _totals(gains[first:end], tolls)
    rows, columns = divmod(int(totals.argmax()), totals.shape[1])
    stop = first + rows
    backwards = _totals(gains[first:stop, :columns][::-1, ::-1], -tolls[:columns][::-1])
    height, width = divmod(int(backwards.argmax()), backwards.shape[1])
    here, there = slice(stop - height, stop), slice(columns - width, columns)
    return _Stretch(float(totals.max()), here, there)
