import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from paraphrase_engine.errors import InputError
from paraphrase_engine.library.overview import overview
from paraphrase_engine.library.store import Store, source_name
from tests.support.library import add_source, sense


def add_word(store, word, name="small", **options):
    return add_source(store, name, paraphrases={"big": {word: 0.5}}, **options)


def test_another_process_sees_each_change_and_otherwise_keeps_its_library(store):
    worker = Store(store.root)
    add_word(store, "large")
    first = worker.current()
    assert worker.current() is first
    add_word(store, "huge")
    assert worker.current().paraphrases("big") == {"huge": 0.5}
    store.switch("small", 1)
    assert worker.current().paraphrases("big") == {"large": 0.5}
    store.set_enabled("small", False)
    assert worker.current().paraphrases("big") == {}
    store.remove("small")
    assert first.paraphrases("big") == {"large": 0.5}
    assert not list(store.root.glob("sources/*"))


def test_a_source_that_is_off_opens_by_name(store):
    add_word(store, "large", enable=False)
    assert store.current().versions == {}
    assert store.open(["Small"]).paraphrases("big") == {"large": 0.5}
    with pytest.raises(InputError, match=r"No source is named 'other'\. Sources: small"):
        store.open(["other"])


def test_pinned_versions_outlive_updates_and_block_removal(store):
    add_word(store, "large")
    versions = store.pin("a study")
    for word in ("huge", "vast", "great", "giant"):
        add_word(store, word)
    assert store.manifest().entry("small").versions == [1, 3, 4, 5]
    assert store.open_versions(versions).paraphrases("big") == {"large": 0.5}
    with pytest.raises(InputError, match="in use by a study"):
        store.remove("small")
    store.unpin("a study")
    store.remove("small")
    assert add_word(store, "large") == 6
    with pytest.raises(InputError, match="no longer has version 1"):
        store.open_versions(versions)


def test_sources_combine_by_their_highest_weight(store):
    add_source(store, "a", paraphrases={"big": {"large": 0.2, "huge": 0.3}})
    add_source(store, "b", paraphrases={"big": {"large": 0.4}, "vast": {"large": 0.9}})
    library = store.current()
    assert list(library.paraphrases("big").items()) == [("large", 0.4), ("huge", 0.3)]
    assert library.paraphrases_by_source("big")["a"] == {"huge": 0.3, "large": 0.2}
    assert library.reverse_paraphrases_by_source("large")["b"] == {"vast": 0.9, "big": 0.4}
    assert library.reverse_paraphrases_by_source("large", limit=1)["b"] == {"vast": 0.9}


def test_examples_hold_the_phrase_in_whole_words(store):
    sentences = ["He Gave up early.", "I give. Up we go.", "Forgive upon request.", "We give up."]
    add_source(store, "a", examples=[*sentences, "A give up-front deal."])
    add_source(store, "b", examples=[("Never give up!", "Book", "¡Nunca!")], language="es")
    found = store.current().examples(["give up", "gave up"], language="es")
    assert [each.span.of(each.text) for each in found] == ["give up", "Gave up", "give up"]
    assert (found[0].citation, found[0].translation, found[0].language) == ("Book", "¡Nunca!", "es")
    assert found[1].citation == "A"
    assert store.current().examples(['give" OR "early', "NEAR(", "*"]) == []


def test_the_block_list_matches_whole_words_also_in_pinned_libraries(store):
    add_source(store, examples=["That is a silly idea.", "That is a good idea."])
    versions = store.pin("a study")
    store.block(["Silly  Idea", "ass"])
    library = store.open_versions(versions)
    assert library.is_blocked("What a SILLY idea!")
    assert not library.is_blocked("a silly class")
    assert [each.text for each in library.examples(["idea"])] == ["That is a good idea."]
    store.unblock("silly idea")
    assert store.current().blocked == {"ass"}


def test_senses_by_part_of_speech(store):
    meanings = [sense("adjective", "large", antonym=["small"]), sense("adverb", "boastfully")]
    add_source(store, senses={"big": meanings})
    assert store.current().synonyms("big") == ["large", "boastfully"]
    assert store.current().synonyms("big", "adverb") == ["boastfully"]
    assert store.current().related("big", "antonym") == ["small"]


def test_threads_share_a_library(store):
    table = {f"word{n}": {f"other{n}": 0.5} for n in range(200)}
    add_source(store, paraphrases=table)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(store.current().paraphrases, table)) == list(table.values())


def test_sweep_takes_what_dead_builds_left_and_spares_live_ones(store):
    add_word(store, "large")
    store.path_of("small", 2).write_bytes(b"moved in, but never listed")
    store.workspace_path("dead").mkdir()
    with store.workspace() as alive:
        store.sweep()
        assert list(store.root.glob("work/*")) == [alive]
    assert list(store.root.glob("sources/*/*")) == [store.path_of("small", 1)]


def test_a_damaged_source_is_named_and_can_be_removed(store):
    add_word(store, "large")
    store.path_of("small", 1).write_bytes(b"rubbish" * 1000)
    with pytest.raises(InputError, match="small is missing or damaged"):
        store.current()
    assert overview(store)[0].current.damaged
    store.remove("small")
    assert store.current().sources == ()


def test_files_from_a_newer_release_are_refused(store):
    add_word(store, "large")
    with closing(sqlite3.connect(store.path_of("small", 1))) as db:
        db.execute("PRAGMA user_version = 99")
    with pytest.raises(InputError, match="newer release"):
        store.current()
    (store.root / "manifest.json").write_text(json.dumps({"format": 99}))
    with pytest.raises(InputError, match="newer release"):
        store.current()


@pytest.mark.parametrize("name", ["", "..", "../up", "a/b", "-a", "x" * 51, "名"])
def test_a_name_cannot_leave_the_folder(name):
    with pytest.raises(InputError):
        source_name(name)
