import pytest

from paraphrase_engine.english.inflection import (
    inflect,
    inflect_like,
    parses,
    same_but_for_inflection,
)


@pytest.mark.parametrize(
    ("key", "parse"),
    [
        ("gave up", ("give up", "VBD")),
        ("are able to", ("be able to", "VB")),
        ("points of view", ("point of view", "NNS")),
        ("mobile phones", ("mobile phone", "NNS")),
        ("smartphones", ("smartphone", "NNS")),
        ("better", ("good", "JJR")),
        ("most important", ("important", "JJS")),
        ("fully understood", ("fully understand", "VBD")),
    ],
)
def test_a_form_is_read_and_made_again(key, parse):
    assert parse in parses(key)
    assert key in inflect(*parse)


@pytest.mark.parametrize(
    ("key", "tag", "forms"),
    [
        ("relied on", "VBZ", ("relies on",)),
        ("is determined by", "VBD", ("was determined by", "were determined by")),
        ("person", "NNS", ("people",)),
        ("information", "NNS", ("information",)),
        ("crucial", "JJR", ("more crucial",)),
        ("large", "JJS", ("largest",)),
        ("a problem", "NNS", ()),
        ("happiness", "VBD", ()),
    ],
)
def test_a_phrase_takes_another_form(key, tag, forms):
    assert inflect_like(key, tag) == forms


def test_mere_inflections_are_recognised():
    assert same_but_for_inflection("played roles", "play role")
    assert not same_but_for_inflection("play a role", "play a part")
