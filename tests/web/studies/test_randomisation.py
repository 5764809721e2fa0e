from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from prefer_web.studies.randomisation import allocation, shuffled


def sequence(seed, length, arms=3, stratum=""):
    return [allocation(seed=seed, stratum=stratum, position=i, arms=arms) for i in range(length)]


@settings(max_examples=50, derandomize=True, deadline=None)
@given(st.text(max_size=5), st.integers(0, 60), st.integers(2, 6))
def test_arms_and_forms_are_balanced_wherever_recruitment_stops(seed, length, arms):
    cells = Counter((given.arm, given.form_order) for given in sequence(seed, length, arms))
    sizes = [cells[arm, "AB"] + cells[arm, "BA"] for arm in range(arms)]
    assert max(sizes) - min(sizes) <= 1
    assert all(abs(cells[arm, "AB"] - cells[arm, "BA"]) <= 1 for arm in range(arms))


def test_every_place_is_equally_likely_to_get_each_arm_and_order():
    counts = Counter(allocation(seed=str(n), stratum="", position=4, arms=3) for n in range(3000))
    assert len(counts) == 6 and all(430 < count < 570 for count in counts.values())


def test_the_sequence_depends_on_seed_and_stratum_alone():
    assert sequence("a", 30) == sequence("a", 30)
    assert sequence("a", 30) not in [sequence("b", 30), sequence("a", 30, stratum="B")]


def test_removing_an_item_leaves_the_others_in_order():
    assert shuffled(range(1, 20), "seed") == [n for n in shuffled(range(20), "seed") if n]
