import numpy as np
import pytest
from scipy import stats

from prefer_web.studies.analysis.power import detectable_effect


@pytest.mark.parametrize(
    ("each", "arms", "delta"), [(64, 2, 0.49907), (26, 2, 0.79235), (200, 3, 0.32473)]
)
def test_a_useless_pre_test_gives_about_r_s_t_test(each, arms, delta):
    """power.t.test(n = each, power = 0.8, sig.level = 0.05 / pairs) in R 4.2.2."""
    assert detectable_effect(each * arms, arms, 1, 0) == pytest.approx(delta, rel=0.011)


def test_the_effect_is_found_eight_times_in_ten():
    studies, each, r = 4000, 18, 0.7
    random, effect = np.random.default_rng(0), detectable_effect(3 * each, 3, 1, r)
    pre, noise = random.normal(size=(2, studies, 3, each))
    post = r * pre + np.sqrt(1 - r**2) * noise + [[effect], [0], [0]]
    (x, x_gap), (y, y_gap) = (
        (s - s.mean(2, keepdims=True), s[:, 0].mean(1) - s[:, 1].mean(1)) for s in (pre, post)
    )
    xx, xy, yy = ((a * b).sum((1, 2)) for a, b in [(x, x), (x, y), (y, y)])
    df = 3 * each - 4
    t = (y_gap - xy / xx * x_gap) / np.sqrt((yy - xy**2 / xx) / df * (2 / each + x_gap**2 / xx))
    assert np.mean(t > stats.t.isf(0.05 / 3 / 2, df)) == pytest.approx(0.8, abs=0.015)


def test_every_size_gives_an_effect_or_none():
    for arms in range(2, 7):
        effects = [detectable_effect(n, arms, 1, 0.5) for n in (*range(30), 5000)]
        found = list(filter(None, effects))
        assert effects[2 * arms - 1] is None and found == sorted(found, reverse=True)
        assert effects[-len(found) :] == found
