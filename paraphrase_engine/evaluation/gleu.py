"""JFLEG's GLEU (Napoles et al. 2015, as revised in 2016): BLEU that punishes mistakes left in."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

ORDER, DRAWS = 4, 500

Tokens = Sequence[str]


def _grams(tokens: Tokens, n: int) -> Counter:
    return Counter(tuple(tokens[start : start + n]) for start in range(len(tokens) - n + 1))


def _counts(source: Tokens, output: Tokens, reference: Tokens) -> list[int]:
    """The two lengths, and then for each order the n-grams that score and all of them."""
    counts = [len(output), len(reference)]
    for n in range(1, ORDER + 1):
        written, wanted = _grams(output, n), _grams(reference, n)
        wrong = Counter({gram: k for gram, k in _grams(source, n).items() if gram not in wanted})
        counts += [max((written & wanted).total() - (written & wrong).total(), 0), written.total()]
    return counts


def gleu(
    sources: Sequence[Tokens], outputs: Sequence[Tokens], references: Sequence[Sequence[Tokens]]
) -> float:
    """From 0 to 100, averaged over seeded draws of one reference for each sentence."""
    random, totals = np.random.default_rng(0), np.zeros((DRAWS, 2 + 2 * ORDER))
    for source, output, own in zip(sources, outputs, references, strict=True):
        counts = np.array([_counts(source, output, reference) for reference in own])
        totals += counts[random.integers(len(own), size=DRAWS)]
    totals = totals[totals.all(1)]
    precision = np.log(totals[:, 2::2] / totals[:, 3::2]).mean(1)
    brevity = np.minimum(0, 1 - totals[:, 1] / totals[:, 0])
    return float(100 * np.exp(precision + brevity).sum() / DRAWS)
