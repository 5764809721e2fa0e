import gc
import os
from unittest.mock import Mock

import pytest
import torch
from huggingface_hub import constants

from paraphrase_engine.inference import conversions, digests
from paraphrase_engine.inference.conversions import Conversions
from paraphrase_engine.inference.int8 import Int8Linear, Int8Weight
from paraphrase_engine.inference.machine import has_int8_kernels

pytestmark = pytest.mark.skipif(not has_int8_kernels(), reason="needs an x86 processor")


@pytest.fixture(autouse=True)
def assets(tmp_path, monkeypatch):
    monkeypatch.setattr(constants, "HF_ASSETS_CACHE", str(tmp_path / "assets"))
    monkeypatch.setattr(conversions, "SPARE_BYTES", 0)
    return tmp_path / "assets"


@pytest.fixture
def weights(model_folder):
    return model_folder / "model.safetensors"


def converts(weights, shape=(70, 48)):
    """Loads a layer and checks it against a fresh conversion. Says if the original was read."""
    torch.manual_seed(0)
    original, inputs = torch.randn(shape), torch.randn(5, shape[1])
    read = Mock(return_value=original)
    layer = Int8Linear(Conversions(weights.parent).weight("layer", read, 16))
    gc.collect()
    assert torch.equal(layer(inputs), Int8Linear(Int8Weight.convert(original, 16))(inputs))
    return read.called


@pytest.mark.parametrize("shape", [(70, 48), (3, 768), (1025, 7)])
def test_a_layer_is_converted_once_and_gives_the_same_bits(weights, shape):
    assert [converts(weights, shape), converts(weights, shape)] == [True, False]


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: b"",
        lambda content: content[:-8],
        lambda content: content[:-3],
        lambda content: bytes(len(content)),
        lambda content: bytes([content[0] ^ 1]) + content[1:],
        lambda content: content[:-16] + b"\xff" + content[-15:],
    ],
)
def test_a_damaged_file_is_made_again(weights, damage):
    converts(weights)
    (kept,) = Conversions(weights.parent).folder.glob("?" * 16)
    kept.write_bytes(damage(kept.read_bytes()))
    assert [converts(weights), converts(weights)] == [True, False]


@pytest.mark.parametrize("disk", ["full", "not writable"])
def test_a_model_works_where_nothing_can_be_kept(weights, assets, monkeypatch, caplog, disk):
    if disk == "full":
        monkeypatch.setattr(conversions, "SPARE_BYTES", 10**18)
    else:
        assets.write_text("A file in the folder's place stops root too.")
    assert [converts(weights), converts(weights)] == [True, True]
    assert caplog.text.count("Cannot keep converted models") == 1


def test_other_formats_and_unused_models_are_removed(weights, monkeypatch):
    folders = []
    for content in (b"unused", b"in use", b"ours"):
        weights.write_bytes(content)
        assert converts(weights)
        folders.append(Conversions(weights.parent).folder)
    os.utime(folders[0], (0, 0))
    monkeypatch.setattr(conversions, "FORMAT", conversions.FORMAT + 1)
    assert converts(weights)
    assert [folder.exists() for folder in folders] == [False, True, False]


def test_a_large_files_digest_is_kept_until_it_changes(weights, monkeypatch):
    expected = digests.sha256(weights)
    monkeypatch.setattr(digests, "_KEPT_FROM_BYTES", 0)
    assert digests.sha256(weights) == expected
    digests._kept_sha256.cache_clear()
    with monkeypatch.context() as patch:
        patch.delattr("hashlib.file_digest")
        assert digests.sha256(weights) == expected
    weights.write_bytes(b"other")
    assert digests.sha256(weights) != expected
