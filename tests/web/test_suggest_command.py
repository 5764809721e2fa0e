import io
import json
import sys

import pytest
from django.core.management import call_command

from paraphrase_engine.errors import InputError
from prefer_web.library import suggesters
from prefer_web.library.access import library_store
from tests.support.library import add_source, skip_starter
from tests.support.phrases import wordings


@pytest.fixture(autouse=True)
def store(settings, tmp_path):
    settings.LIBRARY_DIR = tmp_path / "library"
    settings.PHRASE_MODELS = {role: str(tmp_path / role) for role in settings.PHRASE_MODELS}
    skip_starter(store := library_store())
    add_source(store, "one", paraphrases={"big": {"enormous": 0.5, "large": 0.3}})
    add_source(store, "two", paraphrases={"big": {"vast": 0.1}})
    return store


def run(*arguments):
    call_command(*arguments, stdout=(output := io.StringIO()))
    return output.getvalue().splitlines()


def test_a_phrase_is_found_in_its_sentence_and_the_edit_is_shown():
    lines = run("suggest", "BIG", "--in", "A bigot has a big dog.", "--method", "pivot")
    assert [line.split()[1] for line in lines] == ["enormous", "large", "vast"]
    assert lines[0].endswith('"a big" -> "an enormous"')


def test_one_source_can_answer_alone():
    assert run("suggest", "big", "--method", "pr", "--source", "two")[0].split()[1] == "vast"


def test_no_answer_points_to_a_nearby_phrase():
    assert run("suggest", "big zonk", "--method", "prw") == [
        'No good paraphrase was found. Try "big".'
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "Give a phrase"),
        (["?!"], "at least one word"),
        (["big", "--in", "A bigot."], 'does not hold "big"'),
        (["big", "--source", "three"], "No source is named"),
        (["big", "--jsonl"], "standard input"),
        (["big"], "neither a model's name nor a model's folder"),
    ],
)
def test_a_mistake_is_explained(arguments, message):
    with pytest.raises(InputError, match=message):
        run("suggest", *arguments)


def test_each_json_line_gets_one_reply_and_bad_lines_stop_nothing(monkeypatch):
    good = '{"text": "𠮷 big", "start": 2, "end": 5}'.encode()
    bad = [
        b"",
        b"\xff{",
        b"[]",
        b'{"text": "a", "start": 0, "end": 9}',
        b'{"text": "a", "start": false, "end": 1}',
    ]
    lines = b"\r\n".join([b"\xef\xbb\xbf" + good, *bad, good])
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(lines)))
    first, *errors, last = map(json.loads, run("suggest", "--jsonl", "--method", "pivot"))
    assert [list(each) for each in errors] == [["error"]] * len(bad)
    assert [each["text"] for each in last["suggestions"]] == ["enormous", "large", "vast"]
    assert first["suggestions"] == last["suggestions"]
    assert last["ms"] > 0


def test_a_word_of_the_first_language_gets_english(
    store, settings, tiny_phrase_models, tiny_phrase_weights
):
    settings.PHRASE_WEIGHTS = tiny_phrase_weights
    settings.PHRASE_MODELS = {role: str(folder) for role, folder in tiny_phrase_models.items()}
    add_source(store, "spanish", meanings={"pequeño": {"small": 1}}, language="es")
    lines = run("suggest", "pequeño", "--in", "A pequeño dog.", "--language", "es-MX")
    assert lines[0].split()[1] == "small"
    assert "no German dictionary" in run("suggest", "Erfahrung", "--language", "de")[0]


def test_evaluate_prints_one_table(tmp_path, settings, tiny_phrase_models, tiny_phrase_weights):
    settings.PHRASE_WEIGHTS = tiny_phrase_weights
    settings.PHRASE_MODELS = {role: str(folder) for role, folder in tiny_phrase_models.items()}
    line = {"text": "A big dog.", "start": 2, "end": 5, "gold": {"Large": 1}}
    (path := tmp_path / "few.jsonl").write_text(json.dumps(line))
    lines = run("evaluate", "phrases", str(path), "--method", "pivot", "--method", "context")
    rows = [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines]
    assert rows[0] == ["", "pivot", "context"]
    assert [row[:2] for row in rows[2:4]] == [["few (1) top-1", "0.0"], ["few (1) top-5", "100.0"]]


def test_a_study_keeps_its_versions_but_follows_the_block_list(store):
    versions, models = store.pin("a study"), suggesters.settings.PHRASE_MODELS
    add_source(store, "one", paraphrases={"big": {"huge": 0.5}})
    store.block(["vast"])
    pinned = suggesters.pinned_suggester(versions, models)
    assert wordings(pinned, "[big]", method="pivot") == ["enormous", "large"]
    assert wordings(suggesters.current_suggester(), "[big]", method="pivot") == ["huge"]
