import json
import shutil
from dataclasses import asdict, replace
from pathlib import Path

import pytest
from safetensors.torch import load_file, save_file

from paraphrase_engine.errors import InputError
from paraphrase_engine.inference.devices import cpu_backend
from paraphrase_engine.inference.snapshots import whole_snapshot
from paraphrase_engine.sentences.keep import checkpoints
from paraphrase_engine.sentences.models import load_drafter
from tests.support.rewriting import tiny_models


@pytest.fixture
def backbones(tmp_path):
    """The one that the layers were trained for, a copy of it, and another of the same shape."""
    trained = tiny_models()["PREFER_BACKBONE_MODEL"]
    copy, other = (shutil.copytree(trained, tmp_path / name) for name in ("copy", "other"))
    weights = load_file(copy / "model.safetensors")
    save_file({name: -weight for name, weight in weights.items()}, other / "model.safetensors")
    return [whole_snapshot(str(folder)) for folder in (trained, copy, other)]


def accepts(layers, backbone):
    try:
        return bool(load_drafter(backbone, layers, cpu_backend()).layers)
    except InputError as refusal:
        assert "were trained for the backbone" in str(refusal)
        return False


def in_format_1(path, **changes):
    tensors, settings, _ = checkpoints.load(Path(tiny_models()["PREFER_KEEP_LAYERS"]))
    header = {"format": 1, "settings": asdict(replace(settings, **changes)), "notes": {}}
    del header["settings"]["backbone_digest"]
    save_file(tensors, path, {"keep": json.dumps(header)})
    return path


def test_layers_take_only_their_backbone_or_a_copy(backbones, tmp_path):
    for layers in (Path(tiny_models()["PREFER_KEEP_LAYERS"]), in_format_1(tmp_path / "old")):
        assert [accepts(layers, each) for each in backbones] == [True, True, False]


def test_format_1_is_held_to_the_name_that_it_has(backbones, tmp_path, settings):
    tiny, path = backbones[0], tmp_path / "old"
    assert not accepts(in_format_1(path, backbone=settings.BACKBONE_MODEL), tiny)
    assert accepts(in_format_1(path, backbone=str(tmp_path / "moved")), tiny)
    named = in_format_1(path, backbone="maker/tiny")
    assert accepts(named, replace(tiny, name="maker/tiny", revision="a" * 40))
    assert not accepts(named, replace(tiny, name="maker/other", revision="a" * 40))
