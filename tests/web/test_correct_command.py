"""Corrections through every command, on the tiny models."""

import io
import json
import sys
from dataclasses import replace

import pytest
from django.core.management import call_command
from safetensors.torch import load_file

from paraphrase_engine.corrections.edits import Edit
from paraphrase_engine.corrections.weights import Weights
from paraphrase_engine.errors import InputError
from paraphrase_engine.training.corrections import lessons
from paraphrase_engine.training.corrections.verdicts import edit_hash, sentence_hash
from tests.support.corrections import MISTAKEN
from tests.support.rewriting import SENTENCE, VERSIONS

pytestmark = pytest.mark.usefixtures("tiny_rewriting")


@pytest.fixture
def run(monkeypatch):
    def run(*arguments, lines=()):
        given = "\n".join(each if isinstance(each, str) else json.dumps(each) for each in lines)
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(given.encode())))
        call_command(*map(str, arguments), stdout=(output := io.StringIO()))
        written = output.getvalue().splitlines()
        return list(map(json.loads, written)) if lines else written

    return run


@pytest.fixture
def look_ups(settings, tiny_phrase_models, tiny_phrase_weights, tiny_quick_weights):
    settings.PHRASE_MODELS = {role: str(folder) for role, folder in tiny_phrase_models.items()}
    settings.PHRASE_WEIGHTS, settings.CORRECTION_WEIGHTS = tiny_phrase_weights, tiny_quick_weights


def test_a_sentence_is_printed_corrected_with_its_reasons(run):
    assert run("correct", "We discuss about the problem.") == [
        "We discuss the problem.",
        '  "discuss about" -> "discuss": *discuss* takes no *about* here.',
    ]
    assert run("correct", "We discuss about it.", "--quick") == ["No mistake was found."]
    with pytest.raises(InputError, match="Give a sentence"):
        run("correct", " ")


def test_each_json_line_gets_one_reply_and_bad_lines_stop_nothing(run):
    lines = ["[]", {"text": 5}, {"text": "a" * 100_001}, {"text": ""}, {"text": MISTAKEN}]
    *errors, empty, good = run("correct", "--jsonl", "--protect", "childrens", lines=lines)
    assert [list(each) for each in errors] == [["error"]] * 3
    assert empty["corrections"] == []
    reason = "The verb must match its subject: *helps*, not *help*."
    assert good["corrections"] == [
        {"start": 12, "end": 16, "replacement": "helps", "kind": "agreement", "reason": reason}
    ]


def test_a_look_up_has_its_correction_unless_the_method_is_the_papers(run, look_ups):
    line = {"text": MISTAKEN, "start": 12, "end": 16}
    wrong, right = run("suggest", "--jsonl", lines=[line, line | {"start": 4, "end": 7}])
    assert {"text": "helps", "start": 12, "end": 16}.items() <= wrong["correction"].items()
    assert right["correction"] is None
    for options in (["--corrections", "quick"], ["--corrections", "off"], ["--method", "prw"]):
        assert run("suggest", "--jsonl", *options, lines=[line])[0]["correction"] is None


def test_rewrites_start_from_the_corrected_sentence(run):
    (reply,) = run("rewrite", "--jsonl", lines=[{"text": MISTAKEN}])
    assert reply["correction"]["text"] == SENTENCE
    assert {each["text"] for each in reply["suggestions"]} == VERSIONS
    assert run("rewrite", MISTAKEN)[0] == f"Corrected: {SENTENCE}"


def test_a_sentence_that_cannot_be_made_out_is_not_rewritten(run, settings, tmp_path):
    demanding = replace(Weights.load(settings.CORRECTION_WEIGHTS), least_clarity=9)
    settings.CORRECTION_WEIGHTS = tmp_path / "weights"
    demanding.save(settings.CORRECTION_WEIGHTS)
    with pytest.raises(InputError, match="cannot tell what this sentence means"):
        run("rewrite", MISTAKEN)


def test_rewrites_go_on_when_no_weights_suit_the_models(run, settings, caplog):
    settings.CORRECTION_WEIGHTS = None
    assert len(run("rewrite", SENTENCE)) == len(VERSIONS)
    assert "Mistakes are not corrected" in caplog.text
    with pytest.raises(InputError, match="another gap filler"):
        run("correct", SENTENCE)


def test_evaluate_sets_the_two_passes_side_by_side(run, look_ups, tmp_path):
    sentences, spans = tmp_path / "few.jsonl", tmp_path / "spans.jsonl"
    sentences.write_text(json.dumps({"text": MISTAKEN, "corrections": [SENTENCE]}))
    spans.write_text(json.dumps({"text": MISTAKEN, "start": 12, "end": 16, "gold": {"helps": 1}}))
    lines = run("evaluate", "corrections", sentences, "--mistakes", spans, "--phrases", spans)
    rows = {cells[1].strip(): cells[3].strip() for cells in (line.split("|") for line in lines)}
    assert (
        rows["GLEU, corrected"] == rows["spans: a person's correction in the first row"] == "100.0"
    )


def test_training_writes_weights_that_load_and_the_cache_changes_nothing(
    run, settings, tmp_path, monkeypatch
):
    monkeypatch.setattr(lessons, "GATES_CLEAN", 6)
    marked, clean, verdicts = (tmp_path / name for name in ("marked.tsv", "clean.txt", "verdicts"))
    marked.write_text("".join(f"{word}\tc\n" for word in MISTAKEN.replace(".", " .").split()))
    clean.write_text("".join(f"The important teachers help {n} students.\n" for n in range(12)))
    verdicts.write_text(f"{sentence_hash(MISTAKEN)} {edit_hash(Edit(3, 4, 'helps'))}")
    outputs = [tmp_path / "first", tmp_path / "second"]
    for output in outputs:
        options = ["--verdicts", verdicts, "--cache", tmp_path / "cache", "--output", output]
        run("train_corrections", marked, "--clean", clean, *options)
    one, other = map(load_file, outputs)
    assert all(one[name].equal(other[name]) for name in one)
    settings.CORRECTION_WEIGHTS = outputs[0]
    assert "corrections" in run("correct", "--jsonl", lines=[{"text": MISTAKEN}])[0]
