"""How far raters agree: Cohen's kappa for each pair, and the intraclass correlation."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Literal

import numpy as np
from django.utils.translation import gettext as _
from scipy import stats
from statsmodels.stats.inter_rater import cohens_kappa

from prefer_web.studies.analysis.estimates import ALPHA, NO_SPREAD, Estimate, Unavailable

# One row for each thing rated, one column for each rater.
Scores = Sequence[Sequence[int]]
Weights = Literal["linear", "quadratic"] | None


@dataclass(frozen=True)
class PairAgreement:
    first: str
    second: str
    n: int
    exact: float
    kappa: Estimate | None


@dataclass(frozen=True)
class Icc:
    """Two-way random effects, absolute agreement: Shrout and Fleiss's ICC(2,1) and ICC(2,k)."""

    n: int
    raters: int
    single: Estimate
    average: Estimate | None


def pair_agreements(
    scores: Scores, raters: Sequence[str], *, levels: int, weights: Weights
) -> tuple[PairAgreement, ...]:
    if not scores:
        return ()
    pairs = []
    for (first, a), (second, b) in combinations(zip(raters, np.array(scores).T, strict=True), 2):
        # Every level has a row, used or not: dropping one would change the weights.
        table = np.zeros((levels, levels))
        np.add.at(table, (a, b), 1)
        pairs.append(
            PairAgreement(first, second, len(a), float(np.mean(a == b)), kappa(table, weights))
        )
    return tuple(pairs)


def kappa(table: np.ndarray, weights: Weights) -> Estimate | None:
    """None when both raters only ever gave one and the same score."""
    if table.diagonal().max() == table.sum():
        return None
    with np.errstate(all="ignore"):
        result = cohens_kappa(table, wt=weights)
    value = float(result.kappa)
    if not result.var_kappa > NO_SPREAD:
        return Estimate(value)
    return Estimate(value, max(-1.0, float(result.kappa_low)), min(1.0, float(result.kappa_upp)))


def icc(scores: Scores) -> Icc | Unavailable:
    if len(scores) < 3 or len(scores[0]) < 2:
        return Unavailable(_("It takes at least three answers that two raters have scored."))
    table = np.array(scores, dtype=float)
    n, k = table.shape
    rows, columns = table.mean(axis=1), table.mean(axis=0)
    between_answers, between_raters = k * rows.var(ddof=1), n * columns.var(ddof=1)
    error = ((table - rows[:, None] - columns + table.mean()) ** 2).sum() / ((n - 1) * (k - 1))
    if between_answers < NO_SPREAD:
        return Unavailable(_("Every answer got the same mean score."))
    r = float(
        (between_answers - error)
        / (between_answers + (k - 1) * error + k * (between_raters - error) / n)
    )
    single = Estimate(r)
    if error > NO_SPREAD:
        # Satterthwaite's degrees of freedom.
        a, b = k * r * between_raters, (n * (1 + (k - 1) * r) - k * r) * error
        df = (a + b) ** 2 / (a**2 / (k - 1) + b**2 / ((n - 1) * (k - 1)))
        noise = k * between_raters + (k * n - k - n) * error
        with np.errstate(all="ignore"):
            low, high = (
                float(n * (between_answers - f * error) / (f * noise + n * between_answers))
                for f in stats.f.ppf([1 - ALPHA / 2, ALPHA / 2], n - 1, df)
            )
        if low <= r <= high:
            single = Estimate(r, low, high)
    return Icc(n, k, single, _mean_of_raters(single, k))


def _mean_of_raters(single: Estimate, k: int) -> Estimate | None:
    """The Spearman-Brown step, which is undefined from -1 / (k - 1) down."""

    def step(r: float | None) -> float | None:
        return None if r is None or 1 + (k - 1) * r < NO_SPREAD else k * r / (1 + (k - 1) * r)

    value, low = step(single.value), step(single.low)
    if value is None:
        return None
    return Estimate(value) if low is None else Estimate(value, low, step(single.high))
