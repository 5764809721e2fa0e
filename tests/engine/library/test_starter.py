import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from paraphrase_engine.library.builds import starter
from paraphrase_engine.library.builds.request import Request
from paraphrase_engine.library.builds.runner import Stopped, build_here
from paraphrase_engine.library.builds.writer import writing
from paraphrase_engine.library.formats.cedict import write_cedict
from paraphrase_engine.library.formats.wordnet import read_wordnet
from tests.support.library import add_source


def test_two_starts_at_once_build_each_source_once_and_resume_after_a_stop(store, monkeypatch):
    built, stop_at = [], {"cedict"}

    def build(store, request, progress, enable):
        if request.name in stop_at:
            raise Stopped
        threading.Event().wait(0.05)
        built.append(request.name)
        add_source(store, request.name, examples=["A small stand-in."], edition=2)

    monkeypatch.setattr(starter, "build_here", build)
    with pytest.raises(Stopped):
        starter.ensure_starter(store)
    assert starter.missing_starter_sources(store) == ["cedict", "sotu"]
    stop_at.clear()
    with ThreadPoolExecutor() as pool:
        list(pool.map(starter.ensure_starter, [store, store]))
    store.remove("sotu")
    starter.ensure_starter(store)
    assert built == list(starter.STARTER)


def test_an_earlier_edition_is_built_again_and_what_the_admin_chose_stands(store, monkeypatch):
    def build(store, request, progress, enable):
        add_source(store, request.name, examples=["A new one."], edition=2, enable=enable)

    monkeypatch.setattr(starter, "build_here", build)
    for name in starter.STARTER:
        add_source(store, name, examples=["An old one."])
    pinned = store.pin("a study")
    store.set_enabled("cedict", False)
    starter.ensure_starter(store)
    assert store.current().versions == {"meteor": 1, "wordnet": 2, "sotu": 1}
    assert store.open(["cedict"]).versions == {"cedict": 2}
    assert store.open_versions(pinned).examples(["old"])
    store.switch("wordnet", 1)
    assert starter.missing_starter_sources(store) == []


def test_the_packaged_speeches_are_counted_and_never_shown(store):
    build_here(store, Request("sotu"))
    assert store.current().examples(["in terms of"]) == []
    examples = store.current().occurrences(["in terms of"])
    assert len(examples) > 5
    assert all(
        "State of the Union, " in each.citation and "[" not in each.text for each in examples
    )


def test_cedict_pivots_on_words_and_translates_into_both_scripts(store):
    lines = [
        "# A comment",
        "放棄 放弃 [fang4 qi4] /to give up; to abandon (a plan)/to drop sth/CL:個|个[ge4]/",
        "要 要 [yao4] /important/if/",
        "傷害 伤害 [shang1 hai4] /to hurt/injury/",
    ]
    with store.workspace() as folder:
        with writing(folder) as writer:
            write_cedict(writer, lines)
            writer.finish(starter.STARTER["cedict"])
        store.publish("cedict", writer.path)
    library = store.current()
    assert library.paraphrases("give up") == {"abandon": 0.5}
    assert library.paraphrases("important") == library.paraphrases("hurt") == {}
    assert library.translations("give up", "zh-hans")[0].text == "放弃"
    assert library.translations("give up", "zh-hant")[0].text == "放棄"
    assert list(library.meanings("傷害", "zh-hant")["cedict"]) == ["injury", "to hurt"]


def test_wordnet_files(tmp_path):
    for name in ("data.noun", "data.verb", "data.adv"):
        (tmp_path / name).write_text("  1 A licence line\n")
    (tmp_path / "data.adj").write_text(
        "00000001 00 a 02 big 0 large 0 002 ! 00000002 a 0102 & 00000003 s 0000 |"
        ' of size; "a big box";'
        ' "a big gun"; "big is best"- Anon\n'
        "00000002 00 a 02 small 0 little 0 000 | not of size\n"
        "00000003 00 s 01 very_big(p) 0 000 | of much size\n"
    )
    (tmp_path / "index.sense").write_text(
        "big%3:00:00:: 00000001 1 7\nlarge%3:00:00:: 00000001 1 2\n"
    )
    senses = read_wordnet(tmp_path)
    [big], [large] = senses["big"], senses["large"]
    assert (big.part_of_speech, big.definition, big.count) == ("adjective", "of size", 7)
    assert (big.id, large.id, big.examples) == ("00000001-a", "00000001-a", ("a big box",))
    assert big.synonyms == ("large",)
    assert big.related == {"antonym": ("little",), "similar": ("very big",)}
    assert large.related == {"similar": ("very big",)}
