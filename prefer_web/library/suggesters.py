"""This process's phrase suggesters: today's, and those that studies have frozen."""

import logging
import threading
import time
from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from django.conf import settings

from paraphrase_engine.errors import InputError
from paraphrase_engine.inference.downloads import downloaded_model, fetch_model
from paraphrase_engine.library.lookup import Library
from paraphrase_engine.phrases.answers import Method
from paraphrase_engine.phrases.suggester import Suggester
from paraphrase_engine.progress import Progress, no_progress
from prefer_web.library.access import (
    console_progress,
    current_library,
    library_store,
    prepare_library,
)

if TYPE_CHECKING:
    from paraphrase_engine.phrases.models import Models

# Look-ups wait for loading models until this long after the start, then go on without them.
LOADING_PATIENCE_SECONDS = 6
MOST_THREADS = 4

logger = logging.getLogger(__name__)


def fetch_models(progress: Progress = no_progress) -> dict[str, Path]:
    return {role: fetch_model(name, progress) for role, name in settings.PHRASE_MODELS.items()}


def download_models(progress: Progress = no_progress) -> None:
    """For a worker's background thread: the models start to load as soon as they are here."""
    fetch_models(progress)
    _loading(settings.PHRASE_MODELS)


def load_models(folders: Mapping[str, Path]) -> "Models":
    import torch

    from paraphrase_engine.phrases.models import Models

    # The layers are small, so more threads would mostly wait for each other.
    torch.set_num_threads(min(MOST_THREADS, torch.get_num_threads()))
    return Models.load(folders)


class _Loader(threading.Thread):
    def __init__(self, folders: Mapping[str, Path]) -> None:
        super().__init__(daemon=True)
        self.folders = folders
        self.models: Models | None = None
        self.deadline = time.monotonic() + LOADING_PATIENCE_SECONDS

    def run(self) -> None:
        try:
            self.models = load_models(self.folders)
        except InputError as fault:
            logger.error("%s The library alone answers.", fault)


_loaders: dict[frozenset[tuple[str, str]], _Loader] = {}
_loaders_lock = threading.Lock()


def _loading(names: Mapping[str, str]) -> _Loader | None:
    key = frozenset(names.items())
    with _loaders_lock:
        if key not in _loaders:
            folders = {role: path for role, name in key if (path := downloaded_model(name))}
            if len(folders) < len(names):
                return None
            _loaders[key] = _Loader(folders)
            _loaders[key].start()
        return _loaders[key]


@lru_cache(maxsize=8)
def _suggester(library: Library, models: "Models | None") -> Suggester:
    return Suggester(library, models)


def _suggester_now(library: Library, names: Mapping[str, str]) -> Suggester:
    if loader := _loading(names):
        loader.join(loader.deadline - time.monotonic())
    return _suggester(library, loader.models if loader else None)


def current_suggester() -> Suggester:
    """Call it for each look-up: it follows the library, and takes up the models once they come."""
    return _suggester_now(current_library(), settings.PHRASE_MODELS)


def pinned_suggester(versions: Mapping[str, int], models: Mapping[str, str]) -> Suggester:
    """For `Store.pin`'s versions and a study's model names, with today's block list."""
    library = _pinned_library(frozenset(versions.items()), current_library())
    return _suggester_now(library, settings.PHRASE_MODELS | dict(models))


@lru_cache(maxsize=8)
def _pinned_library(versions: frozenset[tuple[str, int]], _until_changed: Library) -> Library:
    return library_store().open_versions(dict(versions))


def prepared_library(sources: Sequence[str] | None = None) -> Library:
    prepare_library()
    return library_store().open(sources)


def prepared_models() -> "Models":
    with console_progress() as progress:
        return load_models(fetch_models(progress))


def prepared_suggester(method: Method, sources: Sequence[str] | None = None) -> Suggester:
    """For commands: builds and downloads what `method` needs first, with progress on stderr."""
    library = prepared_library(sources)
    suggester = Suggester(library, prepared_models() if method is Method.CONTEXT else None)
    # The dictionaries load on first use, which no timed look-up should pay for.
    suggester.suggest("It was a big house.", 9, 12, method=method)
    return suggester
