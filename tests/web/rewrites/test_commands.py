import io
import json

import pytest
import torch
from django.core.management import call_command

from paraphrase_engine.errors import InputError
from paraphrase_engine.sentences.guard.pairs import Pair
from paraphrase_engine.sentences.keep import checkpoints
from paraphrase_engine.training.corrections.verdicts import sentence_hash
from paraphrase_engine.training.rewrites import variants
from prefer_web.rewrites.engine import rewriter_loader
from tests.support.rewriting import RISKY, SENTENCE, VERSIONS

pytestmark = pytest.mark.usefixtures("tiny_rewriting")


def test_rewrite_prints_versions_or_says_that_none_passed(capsys):
    call_command("rewrite", SENTENCE)
    assert {line[3:] for line in capsys.readouterr().out.splitlines()} == VERSIONS
    call_command("rewrite", RISKY)
    assert capsys.readouterr().out == "No rewrite was good enough to show.\n"


def test_a_bad_line_gets_an_error_and_the_rest_go_on(capsys, monkeypatch):
    bad = [b"{", b"[]", b'{"text": 5}', b'{"text": "\\ud800"}', b"\xff", b'{"text": "Hola amigos"}']
    lines = b"\n".join([*bad, json.dumps({"text": SENTENCE}).encode()])
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(lines)))
    call_command("rewrite", "--jsonl")
    *errors, answer = map(json.loads, capsys.readouterr().out.splitlines())
    assert [list(each) for each in errors] == [["error"]] * len(bad)
    assert {each["text"] for each in answer["suggestions"]} == VERSIONS
    assert answer["ms"] > 0


def test_layers_over_the_backbone_are_trained_from_cached_states(tmp_path):
    pairs, output = tmp_path / "pairs.tsv", tmp_path / "new" / "layers.safetensors"
    pairs.write_text(f"{SENTENCE}\tThe huge dog assists many children.\n")
    arguments = ["train_keep", pairs, "--backbone=pretrained", f"--output={output}"]
    call_command(*arguments, "--epochs=1")
    (states,) = output.with_suffix(".states").iterdir()
    written, before = states.stat().st_mtime_ns, checkpoints.load(output)[0]
    call_command(*arguments, "--epochs=3")
    after, _, notes = checkpoints.load(output)
    assert (notes["epochs"], states.stat().st_mtime_ns) == (3, written)
    for name in (
        "keep.gate.1.weight",
        "keep.graph_net.0.message.weight",
        "keep.two_hop.narrow.weight",
    ):
        assert not torch.equal(before[name], after[name])


def test_the_lstm_needs_a_graph(tmp_path):
    pairs, graph, output = tmp_path / "p.tsv", tmp_path / "g.tsv", tmp_path / "m.safetensors"
    pairs.write_text("a big dog\ta large dog\n")
    graph.write_text("big\tSynonym\tlarge\n")
    with pytest.raises(InputError, match="needs --graph"):
        call_command("train_keep", pairs, f"--output={output}")
    call_command("train_keep", pairs, f"--output={output}", f"--graph={graph}", "--without=gate")
    assert not checkpoints.load(output)[1].gate


def test_a_judge_is_fitted_to_labels_and_then_obeys_them(tmp_path, settings, monkeypatch, capsys):
    monkeypatch.setattr(variants, "from_patterns", lambda random: [])
    (tmp_path / "marked.tsv").write_text("Hello\tc\n")
    (tmp_path / "learners.jsonl").write_text(json.dumps({"text": SENTENCE}))
    good, *bad = sorted(VERSIONS)
    rows = [("+", good), *(("m0,m1,g", text) for text in bad)]
    lines = [f"{sentence_hash(SENTENCE)}\t{verdict}\t-\t{text}\n" for verdict, text in rows]
    (tmp_path / "labels.txt").write_text("".join(lines))
    settings.REWRITE_WEIGHTS = output = tmp_path / "judge.safetensors"
    files = [tmp_path / "marked.tsv", tmp_path / "learners.jsonl"]
    call_command("train_rewrites", *files, labels=tmp_path / "labels.txt", output=output)
    assert "3 labelled rewrites, 33% usable" in capsys.readouterr().out
    judge = rewriter_loader().load().judge
    chances = [judge.assess(Pair(SENTENCE, text)).chance for text in (good, *bad)]
    assert chances[0] > 0.5 > max(chances[1:])
