import dataclasses
import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from prefer_web.studies.analysis.agreement import icc, kappa, pair_agreements
from prefer_web.studies.analysis.estimates import Estimate
from prefer_web.studies.analysis.rankings import ranking_quality


def test_icc_of_shrout_and_fleiss_s_example_as_r_s_psych_works_it():
    result = icc(
        [[9, 2, 5, 8], [6, 1, 3, 2], [8, 4, 6, 8], [7, 1, 2, 6], [10, 5, 6, 9], [6, 2, 4, 7]]
    )
    assert dataclasses.astuple(result.single) == pytest.approx(
        (0.28976378, 0.018786513, 0.76108437)
    )
    assert dataclasses.astuple(result.average) == pytest.approx(
        (0.62005055, 0.07113682, 0.92723204)
    )


@pytest.mark.parametrize(
    ("weights", "printed"), [(None, (0.4842, 0.2137, 0.7547)), ("linear", (0.4701, 0.1845, 0.7558))]
)
def test_kappa_matches_the_sas_printout_quoted_by_statsmodels(weights, printed):
    table = np.array([[0, 4, 1], [0, 8, 0], [0, 1, 5]])
    assert dataclasses.astuple(kappa(table, weights)) == pytest.approx(printed, abs=1e-4)


def test_a_score_that_nobody_gave_still_counts_as_a_step():
    scores = [[0, 0], [1, 4], [4, 4], [0, 1]]
    (pair,) = pair_agreements(scores, ["R1", "R2"], levels=5, weights="quadratic")
    a, b = np.array(scores).T
    by_chance = np.mean((a[:, None] - b) ** 2)
    assert pair.kappa.value == pytest.approx(1 - np.mean((a - b) ** 2) / by_chance)
    assert (pair.n, pair.exact) == (4, 0.5)


def test_constant_scores_give_no_coefficient():
    assert pair_agreements([[2, 2]] * 5, ["R1", "R2"], levels=3, weights=None)[0].kappa is None
    assert "same mean score" in icc([[2, 2]] * 5).reason
    assert "at least three" in icc([[1, 2]]).reason


def test_perfect_agreement_has_no_interval():
    assert icc([[0, 0], [1, 1], [3, 3]]).single == Estimate(1)


@pytest.mark.filterwarnings("error")
@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(st.lists(st.integers(0, 2), min_size=2, max_size=2), max_size=6))
def test_any_scores_give_finite_numbers_or_none(scores):
    pairs = pair_agreements(scores, ["R1", "R2"], levels=3, weights="quadratic")
    assert len(pairs) == bool(scores)
    for result in [*pairs, icc(scores)]:
        json.dumps(dataclasses.asdict(result), allow_nan=False)


def test_table_one_s_measures_by_hand():
    quality = ranking_quality(
        [[False, True, True, False, False], [True, False], [False], []], top=5
    )
    assert (quality.returned, quality.correct) == (8, 3)
    assert quality.coverage.value == 3 / 20
    assert quality.precision.value == 3 / 8
    assert quality.mrr.value == (1 / 2 + 1) / 4
    assert quality.mrr.low < quality.mrr.value < quality.mrr.high


def test_a_method_that_returned_nothing_has_no_precision():
    quality = ranking_quality([[], []], top=5)
    assert (quality.coverage, quality.precision) == (Estimate(0), None)
    assert ranking_quality([], top=5).coverage is None
