import math

import pytest

from paraphrase_engine.phrases.candidates.pool import Candidate
from paraphrase_engine.phrases.judge.choice import choose
from tests.support.phrases import slot


def judged(phrase, chance, tail=""):
    return Candidate(phrase, tail, {}, math.log(chance / (1 - chance)))


@pytest.mark.parametrize(
    ("text", "shown"),
    [("A [big] dog.", ["huge", "fat", "tall"]), ("A [very big] dog.", ["huge", "fat"])],
)
def test_the_sure_come_first_and_no_list_is_padded(library_of, text, shown):
    found = [judged("fat", 0.5), judged("huge", 0.95), judged("tall", 0.05), judged("old", 0.001)]
    assert [each.phrase for each in choose(library_of({}), slot(text), found)] == shown


def test_a_wording_is_listed_once_however_its_preposition_was_found(library_of):
    place = slot("It was [founded] upon trust.")
    found = [judged("based", 0.7, "on"), judged("based on", 0.5, "upon")]
    assert [each.wording(place) for each in choose(library_of({}), place, found)] == ["based on"]
