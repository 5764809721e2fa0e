"""Means, intervals and percentage change. What cannot be computed is None, never 0."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from scipy import stats

ALPHA = 0.05
# Scores are means of small whole numbers, so a spread below this is rounding error.
NO_SPREAD = 1e-9


@dataclass(frozen=True)
class Estimate:
    """A value with its 95% confidence interval."""

    value: float
    low: float | None = None
    high: float | None = None


@dataclass(frozen=True)
class Unavailable:
    """Stands in for a statistic that the data cannot give."""

    reason: str


@dataclass(frozen=True)
class Summary:
    n: int
    mean: float | None = None
    sd: float | None = None
    low: float | None = None
    high: float | None = None


def summarise(values: Iterable[float | None]) -> Summary:
    present = np.array([value for value in values if value is not None], dtype=float)
    n = len(present)
    if n < 2:
        return Summary(n, float(present[0]) if n else None)
    mean, sd = float(present.mean()), float(present.std(ddof=1))
    if sd < NO_SPREAD:
        return Summary(n, mean, 0.0)
    margin = float(stats.t.ppf(1 - ALPHA / 2, n - 1) * sd / np.sqrt(n))
    return Summary(n, mean, sd, mean - margin, mean + margin)


def percent_change(before: float | None, after: float | None) -> float | None:
    if not before or after is None:
        return None
    return 100 * (after - before) / before


def ratio(part: float, whole: float) -> float | None:
    return part / whole if whole else None
