import dataclasses
import gc
import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from prefer_web.studies.analysis.ancova import Ancova, ancova, hedges_g
from prefer_web.studies.analysis.estimates import Summary, percent_change, summarise


@pytest.fixture(autouse=True)
def quick_collections():
    # statsmodels collects garbage on every Holm correction, which is slow in a large process.
    gc.freeze()
    yield
    gc.unfreeze()


def pairs(numbers):
    values = [int(number) for number in numbers.split()]
    return list(zip(values[::2], values[1::2], strict=True))


# Snedecor and Cochran (1967, p. 422), as worked in the SAS/STAT guide's "Analysis of Covariance".
LEPROSY = {
    "A": pairs("11 6  8 0  5 2  14 8  19 11  6 4  10 13  6 1  11 8  3 0"),
    "D": pairs("6 0  6 2  7 3  8 1  18 18  8 4  19 14  8 9  5 1  15 9"),
    "F": pairs("16 13  13 10  11 18  9 5  21 23  16 12  12 5  12 16  7 1  12 20"),
}


def test_the_error_term_is_the_published_one():
    result = ancova(LEPROSY)
    assert (result.n, result.df_arm, result.df_error) == (30, 2, 26)
    assert result.mean_square_error == pytest.approx(16.046254, abs=1e-6)


def test_the_same_example_agrees_with_r_and_emmeans():
    result = ancova(LEPROSY)
    assert (result.F, result.p) == pytest.approx((2.13613, 0.13838), abs=1e-5)
    assert result.partial_eta_squared == pytest.approx(68.5537 / 485.7563, abs=1e-6)
    assert result.checks.equal_slopes_p == pytest.approx(0.56058, abs=1e-5)
    assert [dataclasses.astuple(arm.mean) for arm in result.adjusted_means] == [
        pytest.approx((6.71496346, 4.06642554, 9.36350139)),
        pytest.approx((6.82393479, 4.20833732, 9.43953227)),
        pytest.approx((10.16110174, 7.45618241, 12.86602108)),
    ]
    assert [(c.first + c.second, c.difference.value, c.p_holm) for c in result.contrasts] == [
        ("AD", pytest.approx(-0.10897133), pytest.approx(0.9521, abs=1e-4)),
        ("AF", pytest.approx(-3.44613828), pytest.approx(0.2379, abs=1e-4)),
        ("DF", pytest.approx(-3.33716695), pytest.approx(0.2379, abs=1e-4)),
    ]


def test_strata_enter_the_model_as_in_r():
    """lm(post ~ pre + stratum + arm) in R 4.2.2, with made-up strata of unequal size."""
    result = ancova(LEPROSY, list("xyzx" * 8)[:30])
    assert (result.strata, result.df_error) == (3, 24)
    assert (result.F, result.p) == pytest.approx((1.91785, 0.16878), abs=1e-5)
    assert result.checks.equal_slopes_p == pytest.approx(0.70107, abs=1e-5)
    means = [arm.mean.value for arm in result.adjusted_means]
    assert means == pytest.approx([6.84683517, 6.799395118, 10.05376971])
    gap = result.contrasts[1].difference
    assert (gap.low, gap.high) == pytest.approx((-7.109924776, 0.696055690))


@pytest.mark.parametrize("strata", [list("x" * 10 + "y" * 20), list(map(str, range(30)))])
def test_strata_that_cannot_be_told_from_the_arms_are_left_out_and_that_is_said(strata):
    assert ancova(LEPROSY, strata) == dataclasses.replace(ancova(LEPROSY), strata_dropped=True)


def test_hedges_g_matches_the_example_in_baselinr_s_manual():
    g = hedges_g(1, np.sqrt(2 / 3), np.array([5, 6, 7]), np.array([4, 5, 6]))
    assert g.value == pytest.approx(0.8)


def test_the_interval_of_g_covers_the_true_effect_95_times_in_100():
    random = np.random.default_rng(1)
    covered = []
    for _ in range(400):
        pre = random.normal(size=(2, 18))
        post = 0.6 * pre + 0.8 * random.normal(size=(2, 18)) + [[0.7], [0]]
        scores = {arm: list(zip(pre[i], post[i], strict=True)) for i, arm in enumerate("PT")}
        g = ancova(scores).contrasts[0].g
        covered.append(g.low < 0.7 < g.high)
    assert 0.925 < np.mean(covered) < 0.975


@pytest.mark.parametrize(
    ("scores", "reason"),
    [
        ({"P": [(1, 2), (2, 4), (3, 3)]}, "two arms"),
        ({"P": [(1, 2), (2, 4)], "T": [(1, 1)], "L": []}, "Too few in: T, L"),
        ({"P": [(1, 2), (1, 4)], "T": [(2, 1), (2, 3)]}, "Pre-test scores do not vary"),
        ({"P": [(1, 2), (3, 2)], "T": [(2, 2), (4, 2)]}, "no variation"),
        ({"P": [(1, 2), (3, 4)], "T": [(2, 2), (4, 4)]}, "no variation"),
    ],
)
def test_data_that_cannot_be_analysed_gets_an_explanation(scores, reason):
    assert reason in ancova(scores).reason


SCORE = st.integers(0, 3).map(lambda points: points / 7)


@pytest.mark.filterwarnings("error")
@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.lists(st.lists(st.tuples(SCORE, SCORE), min_size=2, max_size=4), min_size=2, max_size=3))
def test_tiny_and_tied_samples_never_give_a_number_that_is_not_one(arms):
    result = ancova(dict(zip("PLT", arms, strict=False)))
    json.dumps(dataclasses.asdict(result), allow_nan=False)
    if isinstance(result, Ancova):
        assert all(0 <= c.p <= c.p_holm <= 1 for c in result.contrasts)


def test_a_summary_leaves_out_what_is_missing():
    summary = summarise([1, None, 2, 3])
    assert dataclasses.astuple(summary) == pytest.approx((3, 2, 1, -0.4841377, 4.4841377))
    assert summarise([None]) == Summary(0)
    assert summarise([2]) == Summary(1, 2)
    assert summarise([2, 2]) == Summary(2, 2, 0)


def test_percentage_change_from_zero_is_undefined():
    assert [percent_change(*pair) for pair in [(2, 3), (2, 0), (0, 3), (None, 1), (1, None)]] == [
        50,
        -100,
        None,
        None,
        None,
    ]
