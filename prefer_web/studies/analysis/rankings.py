"""Coverage, precision and mean reciprocal rank of a method, as in the paper's Table 1."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from prefer_web.studies.analysis.estimates import ALPHA, Estimate

RESAMPLES = 2000


@dataclass(frozen=True)
class RankingQuality:
    returned: int
    correct: int
    coverage: Estimate | None
    precision: Estimate | None
    mrr: Estimate | None


def ranking_quality(verdicts: Sequence[Sequence[bool]], *, top: int) -> RankingQuality:
    """`verdicts` says, for each phrase, whether each suggestion in rank order is correct."""
    returned = np.array([len(ranked) for ranked in verdicts])
    correct = np.array([sum(ranked) for ranked in verdicts])
    reciprocal = np.array(
        [1 / (ranked.index(True) + 1) if any(ranked) else 0 for ranked in verdicts]
    )
    phrases = np.ones(len(verdicts))
    return RankingQuality(
        returned=int(returned.sum()),
        correct=int(correct.sum()),
        coverage=_share(correct, top * phrases),
        precision=_share(correct, returned),
        mrr=_share(reciprocal, phrases),
    )


def _share(parts: np.ndarray, wholes: np.ndarray) -> Estimate | None:
    """Whole phrases are resampled, because one phrase's suggestions are not independent."""
    if not wholes.sum():
        return None
    value = float(parts.sum() / wholes.sum())
    draws = np.random.default_rng(0).integers(len(parts), size=(RESAMPLES, len(parts)))
    tops, bottoms = parts[draws].sum(axis=1), wholes[draws].sum(axis=1)
    low, high = np.quantile(tops[bottoms > 0] / bottoms[bottoms > 0], [ALPHA / 2, 1 - ALPHA / 2])
    return Estimate(value) if np.isclose(low, high) else Estimate(value, float(low), float(high))
