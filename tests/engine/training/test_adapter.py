import io
from pathlib import Path

import pytest
import torch
from django.core.management import call_command

from paraphrase_engine.errors import InputError
from paraphrase_engine.inference.devices import Backend, cpu_backend
from paraphrase_engine.inference.snapshots import whole_snapshot
from paraphrase_engine.sentences.briefs import Brief, Style
from paraphrase_engine.sentences.drafts.backbone import Backbone
from paraphrase_engine.sentences.drafts.drafter import KeepDrafter
from paraphrase_engine.sentences.guard.pairs import Pair
from paraphrase_engine.sentences.keep.settings import ModelSettings, TrainingSettings
from paraphrase_engine.sentences.models import adapt
from paraphrase_engine.training.adapter import specimens
from paraphrase_engine.training.adapter.specimens import Specimen, read_specimens
from paraphrase_engine.training.adapter.trainer import Pupil, train_adapter
from paraphrase_engine.training.corrections.verdicts import sentence_hash
from paraphrase_engine.training.rewrites.offsets import as_offsets
from tests.support.rewriting import RISKY, SENTENCE, tiny_models

NEW = Specimen(Style.SAME, SENTENCE, "Many children get aid from the big dog.")
SIMPLER = Specimen(Style.SIMPLER, RISKY, "There are 12 teachers.")


@pytest.fixture
def snapshot():
    return whole_snapshot(tiny_models()["PREFER_BACKBONE_MODEL"])


def pupil_on(backend, snapshot):
    torch.manual_seed(0)
    return Pupil(Backbone(snapshot.folder, backend), ModelSettings())


def first_draft(backbone):
    return next(KeepDrafter(backbone, None).rounds(Brief(SENTENCE), lambda: True))[0]


def test_it_learns_a_rewrite_and_leaves_the_shared_model_alone(snapshot, tmp_path):
    path, settings = tmp_path / "a.safetensors", ModelSettings(snapshot.name, snapshot.digest)
    pupil, backbone = (Backbone(snapshot.folder, cpu_backend()) for _ in range(2))
    train_adapter([NEW], pupil, settings, TrainingSettings(60, 1, 0.01), path)

    def as_the_corrector_reads():
        return backbone.model.twin(20).read(torch.tensor(backbone.tokens(SENTENCE)))

    before = as_the_corrector_reads()
    plain = first_draft(backbone)
    assert plain.text != NEW.rewrite and plain.surprise is None
    adapt(backbone, snapshot, path)
    adapted, turn = first_draft(backbone), [*backbone.tokens(NEW.rewrite), backbone.end]
    assert adapted.text == NEW.rewrite
    states = torch.cat([backbone.begin(SENTENCE)[1], backbone.read(turn[:-1])])
    expected = -backbone.vocabulary(states)[range(len(turn)), turn].sum()
    assert adapted.surprise == pytest.approx(float(expected), rel=0.05)
    assert torch.equal(as_the_corrector_reads(), before)


def test_gradients_through_int8_are_those_of_floats(snapshot):
    def gradient(backend):
        pupil = pupil_on(backend, snapshot)
        pupil.loss([NEW, SIMPLER]).backward()
        return torch.cat([each.grad.flatten() for each in pupil.parameters()])

    exact = gradient(Backend(torch.device("cpu"), "float32"))
    assert torch.cosine_similarity(gradient(cpu_backend()), exact, dim=0) > 0.98


def test_a_batch_past_the_models_memory_has_the_loss_of_each_pair(snapshot):
    pupil = pupil_on(cpu_backend(), snapshot)
    assert pupil.loss([NEW] * 40).item() == pytest.approx(pupil.loss([NEW]).item(), rel=0.02)


def test_only_a_named_adapter_must_suit_the_backbone(snapshot):
    backbone = Backbone(snapshot.folder, cpu_backend())
    adapt(backbone, snapshot, None)
    assert backbone.blocks is backbone.model.blocks
    with pytest.raises(InputError, match="is not an adapter for the backbone"):
        adapt(backbone, snapshot, Path(tiny_models()["PREFER_KEEP_LAYERS"]))


def test_specimens_name_a_style_in_any_case(tmp_path):
    (path := tmp_path / "own.tsv").write_text(f"Simpler\t{RISKY}\t{SIMPLER.rewrite}\r\n\r\n")
    assert list(read_specimens(path)) == [SIMPLER]
    path.write_text(f"easy\t{RISKY}\t{SIMPLER.rewrite}\n")
    with pytest.raises(InputError, match='"easy" is not one of same, simpler, academic'):
        list(read_specimens(path))


def test_the_command_joins_hashes_to_the_corpora(tiny_rewriting, snapshot, tmp_path, monkeypatch):
    lines = ["\t".join(SIMPLER), f"same\t{sentence_hash(SENTENCE)}\t{as_offsets(Pair(*NEW[1:]))}"]
    files = [tmp_path / name for name in ("first", "second", "marked", "learners")]
    for path, text in zip(files, [*lines, "Hello\tc", f'{{"text": "{SENTENCE}"}}'], strict=True):
        path.write_text(text)
    monkeypatch.setattr(specimens, "SIMULATED", files[0])
    monkeypatch.setattr(specimens, "LEARNERS", files[1])
    assert specimens.shipped_specimens([SENTENCE]) == [SIMPLER, NEW]
    with pytest.raises(InputError, match="No file has the sentence"):
        specimens.shipped_specimens([RISKY])
    output, said = tmp_path / "a.safetensors", io.StringIO()
    call_command("train_adapter", *files[2:], output=output, stdout=said)
    adapt(backbone := Backbone(snapshot.folder, cpu_backend()), snapshot, output)
    assert backbone.blocks[-1] is not backbone.model.blocks[-1]
    assert f"PREFER_ADAPTER={output}" in said.getvalue()
