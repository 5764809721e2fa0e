import pytest
from huggingface_hub import constants

from paraphrase_engine.errors import InputError
from paraphrase_engine.inference.downloads import downloaded_model, fetch_model


@pytest.fixture
def snapshot(tmp_path, monkeypatch):
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    model, commit = tmp_path / "models--maker--tiny", "a" * 40
    (model / "refs").mkdir(parents=True)
    (model / "refs" / "main").write_text(commit)
    (folder := model / "snapshots" / commit).mkdir(parents=True)
    (folder / "config.json").write_text("{}")
    return folder


def test_a_model_counts_as_here_only_once_its_weights_are(snapshot):
    assert downloaded_model("maker/tiny") is None
    with pytest.raises(InputError, match="Could not download maker/tiny"):
        fetch_model("maker/tiny")
    (snapshot / "model.safetensors").touch()
    assert fetch_model("maker/tiny") == downloaded_model("maker/tiny") == snapshot


def test_a_folder_can_stand_for_a_name(snapshot):
    (snapshot / "model.safetensors").touch()
    assert fetch_model(str(snapshot)) == snapshot


def test_a_missing_folder_is_named(snapshot):
    with pytest.raises(InputError, match="neither a model's name nor a model's folder"):
        fetch_model(str(snapshot / "missing"))
