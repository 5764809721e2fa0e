import pytest

from paraphrase_engine.library.store import Store
from paraphrase_engine.phrases.evidence.glance import Glance
from paraphrase_engine.phrases.evidence.patterns import Pattern
from paraphrase_engine.phrases.evidence.usage import Evidence, gather_evidence
from paraphrase_engine.phrases.evidence.wording import Wording
from tests.support.library import add_source, sense


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    store = Store(tmp_path_factory.mktemp("library"))
    add_source(
        store,
        examples=[
            "Bees play a key role in feeding us.",
            "She played a key role in building the bridge.",
            "Banks play a key role in housing.",
            "It plays a key role in the story.",
            "Both play a key role. In time we saw it.",
            "They play a key role for now.",
            "Water is vital to farms.",
            "Buses are vital to school life.",
            "It is vital to listen.",
            "It is vital to school the horse.",
            "The plan was considered by the board.",
            "It is being considered by a judge.",
            "We considered moving the shop.",
            "Please consider selling the car.",
            "Prices increased by 5 points.",
            "Sales increased by 9 points.",
            "There is a spot on your new shirt.",
            "They can spot a trend very early.",
            "He lost his temper at the meeting.",
            "She lost her temper at the meeting.",
            "a key witness",
        ],
        senses={
            "housing": [sense("noun", count=20)],
            "building": [sense("noun", count=40)],
            "school": [sense("noun", count=90), sense("verb", count=1)],
        },
    )
    return store.current()


def evidence(library, phrase, original="", language="zh-hans"):
    return gather_evidence(library, Wording(phrase, original=original), language)


def test_patterns_count_every_tense_and_tell_gerunds_from_nouns(library):
    found = evidence(library, "Plays a key role")
    assert found.glance.sentence_count == 6
    assert set(found.patterns) == {Pattern("in", "-ing", 2), Pattern("in", "", 2)}


def test_to_is_an_infinitive_only_before_a_verb(library):
    assert set(evidence(library, "vital").patterns) == {
        Pattern("to", "", 2),
        Pattern("to", "verb", 2),
    }


def test_by_is_no_pattern_in_the_passive(library):
    assert evidence(library, "consider").patterns == (Pattern("", "-ing", 2),)
    assert evidence(library, "increased").patterns == (Pattern("by", "", 2),)


def test_a_phrase_without_a_match_shows_its_core(library):
    assert evidence(library, "play a key role").core == ""
    found = evidence(library, "have a key role", original="be important")
    assert (found.core, found.glance.sentence_count) == ("key role", 0)
    assert {each.span.of(each.text) for each in found.examples} == {"key role"}


def test_examples_are_whole_and_differ_and_a_scrap_is_the_last_resort(library):
    assert all(each.text.endswith(".") for each in evidence(library, "key").examples)
    assert [each.text for each in evidence(library, "witness").examples] == ["a key witness"]
    found = evidence(library, "lose my temper")
    assert (found.glance.sentence_count, len(found.examples)) == (2, 1)


def test_examples_have_the_part_of_speech_of_the_writers_word(library):
    found = gather_evidence(library, Wording("spot", "We can ", " them.", original="see"))
    assert [each.text for each in found.examples] == ["They can spot a trend very early."]


def test_nothing_is_invented_for_an_unknown_phrase(library):
    assert evidence(library, "blorp the zonk") == Evidence(Glance(sentence_count=0))
