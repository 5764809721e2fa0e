import math

import pytest

from paraphrase_engine.phrases.answers import Level
from paraphrase_engine.phrases.candidates.parts import inner_phrases
from paraphrase_engine.phrases.candidates.pool import Candidate, from_library
from paraphrase_engine.phrases.judge.choice import choose
from paraphrase_engine.phrases.judge.faults import penalty
from paraphrase_engine.phrases.signals.features import Describer, compare_in_library
from tests.support.phrases import slot


def cost(library, text, phrase, **signals):
    """Of a candidate with the signals that every candidate has, and these."""
    place = slot(text)
    common = Describer(library, place, {}).describe(phrase)
    common |= compare_in_library(library, place, [phrase])[0]
    return penalty(library, place, Candidate(phrase, place.tail, common | signals))


@pytest.mark.parametrize(
    ("text", "allowed", "refused"),
    [
        ("It is [a great way] to learn.", "a good way", "fun"),
        ("It is [a great idea].", "an excellent idea", "good idea"),
        ("So [lots of people] came.", "many people", "many of people"),
        ("So [lots of] them came.", "many of", "of"),
        ("We did a [study] of it.", "survey", "research"),
        ("We did a [study] ___", "survey", "research"),
    ],
)
def test_a_wording_that_breaks_the_phrase_is_refused(library_of, text, allowed, refused):
    library = library_of({})
    assert cost(library, text, allowed) < cost(library, text, refused) == math.inf


@pytest.mark.parametrize(
    ("text", "phrase", "signals"),
    [
        ("Say it [in front of] them.", "before", {}),
        ("It is good [in terms of] cost.", "in point of", {"swaps": 1, "swap_odds": 0}),
    ],
)
def test_some_wordings_need_the_librarys_word(library_of, text, phrase, signals):
    library = library_of({})
    assert cost(library, text, phrase, **signals) == math.inf
    assert cost(library, text, phrase, **signals, table_forward=1) < math.inf


@pytest.mark.parametrize(
    ("text", "phrase"),
    [("We learn [step by step].", "walk by step"), ("I have [good health].", "healthy health")],
)
def test_a_swap_may_not_spoil_a_pairing(library_of, text, phrase):
    assert cost(library_of({}), text, phrase, swaps=1, swap_odds=0) == math.inf


def test_a_wording_is_listed_once_however_its_preposition_was_found(library_of):
    library, place = library_of({}), slot("It was [founded] upon trust.")
    found = [Candidate("based", "on", {}, 1), Candidate("based on", "upon", {}, 0)]
    assert [each.wording(place) for each in choose(library, place, found, Level.ANY)] == [
        "based on"
    ]


def test_a_candidates_own_preposition_takes_the_place_of_the_sentences(library_of):
    pool = from_library(library_of({"depends": {"is determined by": 0.3}}), slot("It [depends] on"))
    assert pool.tails["is determined"] == "by"
    assert "is determined by" not in pool.signals


def test_a_phrase_is_also_looked_up_without_its_small_edge_words():
    place = slot("He [is in charge of] it.")
    inner = {span.of(place.phrase) for span in inner_phrases(place)}
    assert inner == {"is in charge", "in charge", "in charge of", "charge of"}
