import numpy as np
import pytest
from huggingface_hub import close_session, constants
from safetensors.numpy import save_file

from tests.support.model_hub import running_hub


@pytest.fixture
def model_folder(tmp_path):
    (folder := tmp_path / "original").mkdir()
    weights = {"weight": np.random.default_rng(0).random(100_000, np.float32)}
    save_file(weights, folder / "model.safetensors")
    for name in ("config.json", "tokenizer.json", "README.md"):
        (folder / name).write_text(f'{{"of": "{name}"}}')
    return folder


@pytest.fixture
def hub(model_folder, tmp_path, monkeypatch):
    """Has the model maker/tiny, and this process uses it with an empty cache."""
    with running_hub(tmp_path / "cache") as hub:
        hub.add("maker/tiny", model_folder)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        for name, value in {
            "ENDPOINT": hub.url,
            "HUGGINGFACE_CO_URL_TEMPLATE": hub.url + "/{repo_id}/resolve/{revision}/{filename}",
            "HF_HUB_CACHE": str(tmp_path / "cache"),
            "HF_HUB_OFFLINE": False,
            "HF_HUB_DISABLE_IMPLICIT_TOKEN": True,
        }.items():
            monkeypatch.setattr(constants, name, value)
        close_session()
        yield hub
    close_session()
