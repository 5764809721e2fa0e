import math

from paraphrase_engine.phrases.candidates.pool import Candidate
from paraphrase_engine.phrases.judge.choice import choose
from tests.support.phrases import slot


def judged(phrase, chance, tail="", named=0.001):
    return Candidate(phrase, tail, {}, *(math.log(each / (1 - each)) for each in (chance, named)))


def test_the_sure_come_first_and_no_list_is_padded(library_of):
    found = [
        judged("fat", 0.5),
        judged("huge", 0.95),
        judged("tall", 0.05, named=0.1),
        judged("wide", 0.05),
        judged("old", 0.001, named=0.1),
    ]
    shown = choose(library_of({}), slot("A [big] dog."), found)
    assert [each.phrase for each in shown] == ["huge", "fat", "tall"]


def test_a_wording_is_listed_once_however_its_preposition_was_found(library_of):
    place = slot("It was [founded] upon trust.")
    found = [judged("based", 0.7, "on"), judged("based on", 0.5, "upon")]
    assert [each.wording(place) for each in choose(library_of({}), place, found)] == ["based on"]
