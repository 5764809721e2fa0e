import pytest

from paraphrase_engine.phrases.answers import Method
from paraphrase_engine.phrases.paper.methods import rank_in
from paraphrase_engine.phrases.paper.syntax import types_in
from paraphrase_engine.phrases.slot import Slot
from paraphrase_engine.phrases.suggester import Suggester


def slot(marked):
    before, rest = marked.split("[")
    return Slot(before, *rest.split("]"))


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("Prices [depend on] the weather.", ("VP", "base", "NP")),
        ("She [played an important role].", ("VP", "past", "")),
        ("They [are likely to] win.", ("VP", "base", "VP")),
        ("[A large number of] students came.", ("NP", "", "NP")),
        ("We read the [new results] today.", ("N", "plural", "")),
        ("[As a result], we left.", ("PP", "", "")),
        ("We left [because of] the rain.", ("PP", "", "NP")),
        ("It is [much bigger] now.", ("ADJP", "comparative", "")),
        ("He ran [very quickly].", ("ADVP", "", "")),
        ("[We believe that] it works.", ("S", "", "S")),
    ],
)
def test_a_type_is_a_category_an_inflection_and_what_is_lacking(marked, expected):
    assert types_in(slot(marked), slot(marked).key) == {expected}


PLAN = {"proposal": 0.4, "arrange": 0.3, "proposals": 0.2, "arranging": 0.1, "organise a": 0.05}


@pytest.mark.parametrize(
    ("marked", "kept"),
    [
        ("We will [plan] the trip.", ["arrange"]),
        ("It is a good [plan].", ["proposal"]),
        ("[plan]", ["proposal", "arrange"]),
    ],
)
def test_sbp_keeps_the_pivot_s_order_and_drops_other_types(library_of, marked, kept):
    library, asked = library_of({"plan": PLAN}), slot(marked)
    pivot = dict(rank_in(library, asked, Method.PIVOT))
    assert list(pivot) == list(PLAN)
    assert list(rank_in(library, asked, Method.SBP)) == [(each, pivot[each]) for each in kept]
    text, start = asked.before + asked.phrase + asked.after, len(asked.before)
    answer = Suggester(library).suggest(text, start, start + 4, method=Method.SBP)
    assert [each.text for each in answer.suggestions] == kept
