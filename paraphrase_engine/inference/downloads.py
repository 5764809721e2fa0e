"""Pretrained models, by their Hugging Face name or from a folder of the admin's choosing."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import httpx2
from huggingface_hub import HfApi, RepoFile, hf_hub_download, try_to_load_from_cache
from huggingface_hub.errors import HFValidationError, RepositoryNotFoundError
from tqdm import tqdm

from paraphrase_engine.errors import InputError
from paraphrase_engine.progress import Progress, no_progress

_WEIGHTS = ".safetensors"
_SETTINGS = (".json", ".txt", ".model", ".jinja")
# Fetched last, so that a folder which has one of these is complete.
_LAST_FILES = ("model.safetensors", "model.safetensors.index.json")


def downloaded_model(name: str) -> Path | None:
    """The model's folder, if all of it is on this machine. Never uses the network."""
    folder = Path(name).expanduser()
    for last in _LAST_FILES:
        if (folder / last).is_file():
            return folder
        try:
            cached = try_to_load_from_cache(name, last)
        except HFValidationError:
            continue
        if isinstance(cached, str):
            return Path(cached).parent
    return None


def all_downloaded(names: Iterable[str]) -> bool:
    return all(map(downloaded_model, names))


def fetch_model(name: str, progress: Progress = no_progress) -> Path:
    """The model's folder, downloaded first if need be. A broken download goes on from its file."""
    if folder := downloaded_model(name):
        return folder
    try:
        _download(name, lambda done: progress(f"Downloading {name}", done))
    except (HFValidationError, RepositoryNotFoundError) as error:
        raise InputError(f"{name} is neither a model's name nor a model's folder.") from error
    except (OSError, httpx2.HTTPError) as error:
        cause = getattr(error, "strerror", None) or "the model hub did not answer"
        raise InputError(f"Could not download {name}: {cause}. Try again later.") from error
    if folder := downloaded_model(name):
        return folder
    raise InputError(f"The model {name} has no weights in the safetensors format.")


def _download(name: str, report: Callable[[float], None]) -> None:
    sizes = {
        file.path: file.size
        for file in HfApi().list_repo_tree(name)
        if isinstance(file, RepoFile) and file.path.endswith((_WEIGHTS, *_SETTINGS))
    }
    total, finished = max(sum(sizes.values()), 1), 0

    class Reporter(tqdm):
        def __init__(self, *args: Any, initial: int = 0, **kwargs: Any) -> None:
            super().__init__(disable=True, initial=initial)

        def update(self, n: float | None = 1) -> None:
            self.n += n or 0
            report(min((finished + self.n) / total, 1))

    for filename in sorted(sizes, key=lambda each: each in _LAST_FILES):
        hf_hub_download(name, filename, tqdm_class=Reporter)
        finished += sizes[filename]
        report(finished / total)
