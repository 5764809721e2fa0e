"""This process's phrase suggesters: today's, and those that studies have frozen."""

import os
from collections.abc import Mapping, Sequence
from functools import lru_cache

from paraphrase_engine.downloads import downloaded_model, fetch_model
from paraphrase_engine.library.lookup import Library
from paraphrase_engine.library.records import Progress, no_progress
from paraphrase_engine.phrases.answers import Method
from paraphrase_engine.phrases.suggester import Suggester
from prefer_web.library.access import current_library, library_store, prepare_library

DEFAULT_MODELS = {
    "gap_filler": "FacebookAI/roberta-base",
    "similarity": "sentence-transformers/all-MiniLM-L6-v2",
}


def model_names() -> dict[str, str]:
    """By role. A study stores this when it opens."""
    return {
        role: os.environ.get(f"PREFER_{role.upper()}_MODEL") or name
        for role, name in DEFAULT_MODELS.items()
    }


def models_downloaded() -> bool:
    return all(map(downloaded_model, model_names().values()))


def download_models(progress: Progress = no_progress) -> None:
    for name in model_names().values():
        fetch_model(name, progress)


@lru_cache(maxsize=8)
def suggester_for(library: Library) -> Suggester:
    return Suggester(library)


def current_suggester() -> Suggester:
    """Call it for each look-up: it follows the library, and takes up the models once they come."""
    return suggester_for(current_library())


def pinned_suggester(versions: Mapping[str, int], models: Mapping[str, str]) -> Suggester:
    """For `Store.pin`'s versions and `model_names`, with today's block list."""
    return suggester_for(_pinned_library(tuple(sorted(versions.items())), current_library()))


@lru_cache(maxsize=8)
def _pinned_library(versions: tuple[tuple[str, int], ...], _reopen_with: Library) -> Library:
    return library_store().open_versions(dict(versions))


def prepared_suggester(method: Method, sources: Sequence[str] | None = None) -> Suggester:
    """For commands: builds and downloads what `method` needs first, with progress on stderr."""
    prepare_library()
    library = library_store().open(sources)
    return suggester_for(library)
