import json
import sqlite3
from contextlib import closing

import pytest

from paraphrase_engine.library.classroom import suits_a_classroom
from paraphrase_engine.library.records import Count
from paraphrase_engine.library.registers import guess_register
from tests.support.library import add_source

SENTENCES = ["The children read a book.", "We read it, and then we slept.", "Do you read much?"]


@pytest.mark.parametrize(
    "line",
    [
        "{text}\tele\n",
        "{text}\tbook-{n}\n",
        "{n}\teng\t{text}\tuser{n}\t2010-01-0{n} 10:00:00\t\\N\n",
        '"Well, {text}",ele\n',
        "Chapter one;{text}\n",
    ],
)
def test_a_table_of_labelled_sentences_gives_the_sentences(load, line):
    library = load("".join(line.format(n=n, text=text) for n, text in enumerate(SENTENCES)))
    assert sorted(
        each.text.removeprefix("Well, ") for each in library.examples(["read"])
    ) == sorted(SENTENCES)


def test_a_list_with_an_example_of_each_entry_is_still_a_list(load):
    library = load("big\tlarge\tThe dog is large.\nsmall\tlittle\tThe cat is little.\n")
    assert library.paraphrases("big") == {"large": 1}


def test_dialects_are_left_out_and_chinese_comes_in_the_readers_script(load):
    rows = [
        "I like music.\t我喜欢音乐。\tcmn_Hans",
        "We like music.\t我們喜歡音樂。\tcmn_Hant",
        "They like music.\t佢哋鍾意音樂。\tyue_Hant",
        "You like music.\t你喜欢音乐。\tcmn_Hans",
    ]
    library = load("\n".join(rows))
    found = library.examples(["music"], language="zh-hant")
    assert [each.translation for each in found] == ["我們喜歡音樂。", "", ""]


@pytest.mark.parametrize(
    ("sentence", "register"),
    [
        ("I like my new school.", "everyday"),
        ("The company said on Monday that its customers would pay less for their water.", "news"),
        (
            "The old house stood on a hill, a long way from the nearest town.",
            "general",
        ),
        (
            "Sociologists measure attitudes by asking a large sample of people a set of questions.",
            "academic",
        ),
        ("Mr President, we must act on this report now.", "speech"),
    ],
)
def test_a_register_is_recognised(sentence, register):
    assert guess_register("ours", [sentence] * 100) == register


def as_first_released(store, name):
    with closing(sqlite3.connect(store.path_of(name, 1))) as db, db:
        described = json.loads(db.execute("SELECT json FROM description").fetchone()[0])
        del described["register"], described["edition"], described["counts"]["words"]
        db.execute("UPDATE description SET json = ?", [json.dumps(described)])


def test_speeches_are_counted_and_never_shown_in_an_upgraded_library_too(store):
    for name in ("sotu", "europarl-da"):
        add_source(store, name, examples=["We read the report."])
        as_first_released(store, name)
    add_source(store, "talk", examples=SENTENCES, register="everyday")
    # The same sentences again, beside their translations.
    add_source(
        store, "es", examples=[(SENTENCES[0], "", "Leen.")], language="es", register="everyday"
    )
    library = store.current()
    assert sorted(each.text for each in library.examples(["read"])) == sorted(SENTENCES)
    assert library.counts(["read"]) == {"everyday": Count(3, 16), "speech": Count(2, 8)}
    assert "We read the report." in [each.text for each in library.occurrences(["read"])]


def test_the_plainest_fit_sentences_come_first(store):
    plain, named = "The children read a book in the garden.", "Tom read a book in the garden."
    unfit = "The killers read a book in the garden."
    add_source(store, examples=["read aloud (twice)", unfit, named, plain])
    assert [each.text for each in store.current().examples(["read"], 2)] == [plain, named]


@pytest.mark.parametrize(
    "sentence",
    [
        "She slept with her boss.",
        "He STABBED the man.",
        "They were bullied at school.",
        "He hit her hard.",
        "What a stupid idea!",
        "Trump's plan failed.",
        "He is a real bastard.",
        "Women can’t drive.",
    ],
)
def test_unfit_sentences(sentence):
    assert not suits_a_classroom(sentence)


def test_a_word_that_only_holds_an_unfit_one_is_fit():
    assert suits_a_classroom("Her skill and good diet won the class a ward in Essex, since then.")
