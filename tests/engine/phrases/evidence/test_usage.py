import pytest

from paraphrase_engine.library.store import Store
from paraphrase_engine.phrases.evidence.patterns import Pattern
from paraphrase_engine.phrases.evidence.usage import gather_evidence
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
        ],
        translations={"zh-hans": {"vital": ["生命", "要", "重要"], "important": ["重要", "要"]}},
        senses={
            "housing": [sense("noun", count=20)],
            "building": [sense("noun", count=40)],
            "school": [sense("noun", count=90), sense("verb", count=1)],
        },
    )
    return store.current()


def evidence(library, phrase, original="", language="zh-hans"):
    return gather_evidence(library, phrase, original=original, language=language)


def test_patterns_count_every_tense_and_tell_gerunds_from_nouns(library):
    found = evidence(library, "Plays a key role")
    assert found.sentence_count == 6
    assert set(found.patterns) == {Pattern("in", "-ing", 2), Pattern("in", "", 2)}


def test_to_is_an_infinitive_only_before_a_verb(library):
    assert set(evidence(library, "vital").patterns) == {
        Pattern("to", "", 2),
        Pattern("to", "verb", 2),
    }


def test_translations_follow_the_writers_meaning(library):
    assert evidence(library, "vital", original="important").translations == ("重要",)
    assert evidence(library, "vital", original="alive").translations == ("生命", "重要")
    assert evidence(library, "vital", language="da").translations == ()


def test_nothing_is_invented_for_an_unknown_phrase(library):
    found = evidence(library, "blorp the zonk")
    assert (found.level, found.zipf, found.sentence_count) == ("", None, 0)
    assert found.examples == found.patterns == found.translations == ()


def test_rarer_words_are_harder(library):
    easy, hard = evidence(library, "big"), evidence(library, "colossal")
    assert easy.level == "A1" and hard.level >= "B2"
    assert easy.zipf > hard.zipf
