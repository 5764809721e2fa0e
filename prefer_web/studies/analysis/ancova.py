"""ANCOVA `post ~ pre + stratum + arm`, with every pair of arms compared."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from django.utils.translation import gettext as _
from scipy import stats
from statsmodels.regression.linear_model import OLS, RegressionResults
from statsmodels.stats.multitest import multipletests

from prefer_web.studies.analysis.estimates import ALPHA, NO_SPREAD, Estimate, Unavailable

MIN_PER_ARM = 2


@dataclass(frozen=True)
class AdjustedMean:
    arm: str
    n: int
    mean: Estimate


@dataclass(frozen=True)
class Contrast:
    """`first` minus `second`. Only `p_holm` is corrected for the number of comparisons."""

    first: str
    second: str
    difference: Estimate
    t: float
    p: float
    p_holm: float
    g: Estimate | None


@dataclass(frozen=True)
class Checks:
    """A p-value for each assumption; a small one speaks against it."""

    equal_slopes_p: float | None
    normal_residuals_p: float
    equal_variances_p: float | None


@dataclass(frozen=True)
class Ancova:
    n: int
    F: float
    df_arm: int
    df_error: int
    p: float
    mean_square_error: float
    partial_eta_squared: float
    slope: Estimate
    adjusted_means: tuple[AdjustedMean, ...]
    contrasts: tuple[Contrast, ...]
    checks: Checks
    # How many the model allows for. With one, it has no term for them.
    strata: int
    # They were too small to be told apart from the arms, and were left out.
    strata_dropped: bool


def ancova(
    scores: Mapping[str, Sequence[tuple[float, float]]], strata: Sequence[str] = ()
) -> Ancova | Unavailable:
    """`scores` holds each arm's (pre, post) pairs, and `strata` each pair's stratum, in order."""
    if len(scores) < 2:
        return Unavailable(_("A comparison needs at least two arms."))
    if small := [arm for arm, pairs in scores.items() if len(pairs) < MIN_PER_ARM]:
        return Unavailable(
            _("Each arm needs at least two students with both tests rated. Too few in: %s.")
            % ", ".join(small)
        )
    pre, post = np.array([pair for pairs in scores.values() for pair in pairs], dtype=float).T
    in_arm = np.repeat(np.eye(len(scores)), [len(pairs) for pairs in scores.values()], axis=0)
    if all(np.ptp(pre[member == 1]) < NO_SPREAD for member in in_arm.T):
        return Unavailable(
            _("Pre-test scores do not vary within any arm, so they cannot be adjusted for.")
        )
    # With the covariates centred and no intercept, each arm's coefficient is its adjusted mean.
    covariates = np.column_stack([pre, *(np.equal(strata, s) for s in sorted(set(strata))[1:])])
    covariates = covariates - covariates.mean(axis=0)
    if strata_dropped := len(set(strata)) > 1 and not _is_estimable(
        np.hstack([in_arm, covariates])
    ):
        covariates = covariates[:, :1]
    model = OLS(post, np.hstack([in_arm, covariates])).fit()
    if np.sqrt(model.mse_resid) < NO_SPREAD:
        return Unavailable(
            _(
                "The later scores are constant, or follow exactly from the pre-test and the arm, "
                "so there is no variation to test a difference against."
            )
        )
    without_arm = OLS(post, np.column_stack([np.ones_like(post), covariates])).fit()
    explained = max(0.0, float(without_arm.ssr - model.ssr))
    df_arm, df_error = len(scores) - 1, int(model.df_resid)
    f = float(explained / df_arm / model.mse_resid)
    *means, slope = [
        Estimate(float(value), float(low), float(high))
        for value, (low, high) in zip(model.params, model.conf_int(ALPHA), strict=True)
    ][: len(scores) + 1]
    return Ancova(
        n=len(post),
        F=f,
        df_arm=df_arm,
        df_error=df_error,
        p=float(stats.f.sf(f, df_arm, df_error)),
        mean_square_error=float(model.mse_resid),
        partial_eta_squared=float(explained / (explained + model.ssr)),
        slope=slope,
        adjusted_means=tuple(
            AdjustedMean(arm, len(scores[arm]), mean)
            for arm, mean in zip(scores, means, strict=True)
        ),
        contrasts=_contrasts(model, list(scores), [post[member == 1] for member in in_arm.T]),
        checks=_checks(model, in_arm, covariates),
        strata=covariates.shape[1],
        strata_dropped=strata_dropped,
    )


def _is_estimable(design: np.ndarray) -> bool:
    return bool(len(design) > np.linalg.matrix_rank(design) == design.shape[1])


def hedges_g(
    difference: float, standard_error: float, first: np.ndarray, second: np.ndarray
) -> Estimate | None:
    """A (possibly adjusted) difference in units of two groups' pooled, unadjusted SD."""
    n = len(first) + len(second)
    sd = np.sqrt((len(first) * first.var() + len(second) * second.var()) / (n - 2))
    if sd < NO_SPREAD:
        return None
    correction = 1 - 3 / (4 * n - 9)
    d = difference / sd
    error = correction * np.sqrt((standard_error / sd) ** 2 + d**2 / (2 * n))
    g, margin = correction * d, stats.t.ppf(1 - ALPHA / 2, n - 2) * error
    return Estimate(float(g), float(g - margin), float(g + margin))


def _contrasts(
    model: RegressionResults, arms: list[str], posts: list[np.ndarray]
) -> tuple[Contrast, ...]:
    pairs = list(combinations(range(len(arms)), 2))
    coefficient = np.eye(len(model.params))
    tests = [model.t_test(coefficient[a] - coefficient[b]) for a, b in pairs]
    corrected = multipletests([test.pvalue.item() for test in tests], method="holm")[1]
    return tuple(
        Contrast(
            first=arms[a],
            second=arms[b],
            difference=Estimate(test.effect.item(), *test.conf_int(ALPHA)[0].tolist()),
            t=test.tvalue.item(),
            p=test.pvalue.item(),
            p_holm=float(p_holm),
            g=hedges_g(test.effect.item(), test.sd.item(), posts[a], posts[b]),
        )
        for (a, b), test, p_holm in zip(pairs, tests, corrected, strict=True)
    )


def _checks(model: RegressionResults, in_arm: np.ndarray, covariates: np.ndarray) -> Checks:
    equal_slopes = equal_variances = None
    own_slopes = np.hstack([in_arm, in_arm * covariates[:, :1], covariates[:, 1:]])
    if _is_estimable(own_slopes):
        free = OLS(model.model.endog, own_slopes).fit()
        if np.sqrt(free.mse_resid) > NO_SPREAD:
            equal_slopes = float(free.compare_f_test(model)[1])
    residuals = [model.resid[member == 1] for member in in_arm.T]
    if any(np.ptp(np.abs(arm - np.median(arm))) > NO_SPREAD for arm in residuals):
        equal_variances = float(stats.levene(*residuals, center="median").pvalue)
    return Checks(equal_slopes, float(stats.shapiro(model.resid).pvalue), equal_variances)
