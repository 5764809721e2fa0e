"""The smallest difference between two arms that a study of a given size is likely to detect."""

from math import comb, sqrt

from scipy import optimize, special

from prefer_web.studies.analysis.estimates import ALPHA

POWER = 0.8


def detectable_effect(students: int, arms: int, strata: int, correlation: float) -> float | None:
    """In SDs of the post-test, whose `correlation` with the pre-test the ANCOVA takes out.

    It is for the strictest step of Holm's correction. None if there are too few students.
    """
    df = students - arms - strata
    if students < 2 * arms or df < 2:
        return None
    critical = special.stdtrit(df, 1 - ALPHA / comb(arms, 2) / 2)
    shift = optimize.brentq(
        lambda each: 1 - special.nctdtr(df, each, critical) - POWER, critical, 2 * critical + 1
    )
    # The last factor is what chance differences in the pre-test cost, on average.
    return float(
        shift * sqrt(2 * arms / students * (1 - correlation**2) * (1 + 1 / (df + arms - 2)))
    )
