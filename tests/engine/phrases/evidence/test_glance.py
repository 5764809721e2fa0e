import weakref

import pytest

from paraphrase_engine.library.lookup import Library
from paraphrase_engine.library.store import Store
from paraphrase_engine.phrases.answers import Level
from paraphrase_engine.phrases.evidence.glance import glance_at
from paraphrase_engine.phrases.evidence.register import is_informal, tone_of
from paraphrase_engine.phrases.evidence.wording import Wording
from paraphrase_engine.phrases.judge.choice import is_at_level
from paraphrase_engine.phrases.slot import Slot
from tests.support.library import add_source, sense


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    store = Store(tmp_path_factory.mktemp("library"))
    add_source(
        store,
        senses={
            "suggest": [
                sense("verb", "propose", count=90, definition="make a proposal", id="1-v"),
                sense("verb", "indicate", count=9, definition="(of facts) show; hint", id="2-v"),
            ],
            "vital": [sense("adjective", "crucial", definition="urgently needed", id="3-a")],
        },
    )
    words = {"1-v": ["建议"], "2-v": ["表明"], "3-a": ["至关重要"]}
    add_source(store, "words", language="zh-hans", sense_words=words)
    everyday = [f"My cat saw many birds at {n} today." for n in range(12)]
    academic = [f"Numerous firms, and many banks, ship {n} tons of coal." for n in range(12)]
    add_source(store, "everyday", examples=everyday, register="everyday")
    add_source(store, "academic", examples=academic, register="academic")
    return store.current()


@pytest.mark.parametrize(
    ("wording", "meaning", "translation"),
    [
        (Wording("suggests", "The result ", " a link.", "shows", ("indicates",)), "show", "表明"),
        (Wording("suggest", "The results ", " a link.", others=("indicate",)), "show", "表明"),
        (Wording("suggest", others=("indicate", "show", "say", "propose")), "show", "表明"),
        (Wording("suggest", "I ", " a walk.", "propose"), "make a proposal", "建议"),
    ],
)
def test_meaning_and_translation_follow_the_sense(library, wording, meaning, translation):
    found = glance_at(library, wording, "zh-hans")
    assert (found.meaning, found.translations) == (meaning, (translation,))
    assert glance_at(library, wording, "da").translations == ()


def test_a_phrase_is_explained_by_its_new_word_and_says_so(library):
    found = glance_at(library, Wording("a vital role", original="an important role"), "zh-hans")
    assert (found.meaning_of, found.translations_of) == ("vital", "vital")
    assert (found.meaning, found.sentence_count) == ("urgently needed", 0)


def test_rarer_words_are_harder_and_a_misspelling_has_no_level(library):
    easy, hard, none = (glance_at(library, Wording(w), "") for w in ("big", "colossal", "becaus"))
    assert (easy.level, none.level, none.zipf) == ("A1", "", None)
    assert hard.level >= "B2" and easy.zipf > hard.zipf


def test_register_comes_from_counts_where_they_suffice(library):
    tones = [tone_of(library, key) for key in ("numerous", "many", "cat", "tons of", "myriad")]
    assert tones == ["academic", "neutral", "neutral", "informal", None]
    assert is_informal("figured out") and is_informal("pretty", "adverb")
    assert not is_informal("pretty", "adjective") and not is_informal("real estate")


@pytest.mark.parametrize("level", [Level.ADVANCED, Level.ACADEMIC])
def test_informal_wording_is_neither_advanced_nor_academic(library, level):
    slot = Slot("We have ", "a lot of", " ideas.")
    offered = ("tons of", "heaps of", "oodles of", "many", "numerous")
    assert [key for key in offered if is_at_level(library, key, slot, level)] == ["numerous"]


def test_what_is_remembered_keeps_no_library_open(library):
    other = Library(library.sources)
    glance_at(other, Wording("vital"), "zh-hans")
    gone = weakref.ref(other)
    del other
    assert gone() is None
