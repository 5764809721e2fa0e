"""This process's phrase suggesters: today's, and those that studies have frozen."""

import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from typing import TYPE_CHECKING

from django.conf import settings

from paraphrase_engine.errors import InputError
from paraphrase_engine.inference.loader import Loader, Snapshots, lasting_objects
from paraphrase_engine.inference.snapshots import hub_address
from paraphrase_engine.library.lookup import Library
from paraphrase_engine.phrases.answers import Method
from paraphrase_engine.phrases.judge.weights import Weights
from paraphrase_engine.phrases.school import WithClassList
from paraphrase_engine.phrases.suggester import Suggester
from prefer_web.library.access import (
    console_progress,
    current_library,
    library_store,
    prepare_library,
)

if TYPE_CHECKING:
    from paraphrase_engine.inference.devices import Backend
    from paraphrase_engine.phrases.models import Models

# Look-ups wait for loading models until this long after the first, then go on without them.
LOADING_PATIENCE_SECONDS = 6
MOST_THREADS = 4

_weights = cache(Weights.load)
_loaders: dict[tuple, "Loader[Fitted]"] = {}


@dataclass(frozen=True, eq=False)
class Fitted:
    """Models, and weights that were fitted with them."""

    models: "Models"
    weights: Weights


def _load_models(snapshots: Snapshots, backend: "Backend") -> "Models":
    import torch

    from paraphrase_engine.phrases.models import Models

    # The layers are small, so more threads would mostly wait for each other.
    torch.set_num_threads(min(MOST_THREADS, torch.get_num_threads()))
    return Models.load(snapshots, backend)


def _load_fitted(snapshots: Snapshots, backend: "Backend") -> Fitted:
    weights = _weights(settings.PHRASE_WEIGHTS)
    weights.check(snapshots)
    return Fitted(_load_models(snapshots, backend), weights)


def _load_frozen(key: tuple, snapshots: Snapshots, backend: "Backend") -> Fitted:
    """For a study that opened before the settings changed to other models."""
    for weights in map(_weights, (settings.PHRASE_WEIGHTS, None)):
        with suppress(InputError):
            weights.check(snapshots)
            break
    else:
        # The study's fingerprint then differs, so its teacher is asked before it goes on.
        _loaders[key] = phrase_loader()
        raise InputError("No phrase weights suit a study's models, so it gets today's.")
    return Fitted(_load_models(snapshots, backend), weights)


def _key(addresses: Mapping[str, str]) -> tuple:
    """A default model's name means the same with its revision as without."""
    meant = frozenset((role, hub_address(each) or each) for role, each in addresses.items())
    return meant, settings.PHRASE_WEIGHTS


def phrase_loader(frozen: Mapping[str, str] | None = None) -> Loader[Fitted]:
    """Of the models in the settings, or of those that a study has frozen."""
    # An old study also names models for roles that have gone since.
    addresses = {
        role: (frozen or {}).get(role, now) for role, now in settings.PHRASE_MODELS.items()
    }
    if (key := _key(addresses)) not in _loaders:
        todays = key == _key(settings.PHRASE_MODELS)
        build = _load_fitted if todays else partial(_load_frozen, key)
        loader = Loader(addresses, build, settings.PHRASE_DEVICE)
        loader.console = None if todays else phrase_loader().console
        _loaders[key] = loader
    return _loaders[key]


def phrase_loaders() -> list[Loader[Fitted]]:
    return list(dict.fromkeys(_loaders.values()))


@cache
def _first_asked(loader: Loader[Fitted]) -> float:
    return time.monotonic()


def _fitted_now(frozen: Mapping[str, str] | None) -> Fitted | None:
    loader = phrase_loader(frozen)
    fitted = loader.wait(_first_asked(loader) + LOADING_PATIENCE_SECONDS - time.monotonic())
    return fitted if loader is phrase_loader(frozen) else _fitted_now(frozen)


def loaded_models(frozen: Mapping[str, str] | None = None) -> "Models | None":
    fitted = _fitted_now(frozen)
    return fitted.models if fitted else None


@lru_cache(maxsize=8)
def _suggester(library: Library, fitted: Fitted | None) -> Suggester:
    if fitted:
        return Suggester(library, fitted.models, fitted.weights)
    try:
        return Suggester(library, None, _weights(settings.PHRASE_WEIGHTS))
    except InputError:  # The loader reports it, and students can go on.
        return Suggester(library)


def current_suggester(class_list: Mapping[str, Sequence[str]] | None = None) -> Suggester:
    """Call it for each look-up: it follows the library, and takes up the models once they come."""
    suggester = _suggester(current_library(), _fitted_now(None))
    if class_list:
        # The copy shares the rankings that the original remembers. No list's entry is ranked.
        suggester = copy(suggester)
        suggester.library = WithClassList(suggester.library, class_list)
    return suggester


def pinned_suggester(versions: Mapping[str, int], models: Mapping[str, str]) -> Suggester:
    """For `Store.pin`'s versions and a study's models, with today's block list."""
    library = _pinned_library(frozenset(versions.items()), current_library())
    return _suggester(library, _fitted_now(models))


@lru_cache(maxsize=8)
def _pinned_library(versions: frozenset[tuple[str, int]], _until_changed: Library) -> Library:
    return library_store().open_versions(dict(versions))


def prepared_library(sources: Sequence[str] | None = None) -> Library:
    prepare_library()
    return library_store().open(sources)


def prepared_models() -> "Models":
    """For training: whatever weights there are need not suit them."""
    with console_progress() as progress:
        return Loader(settings.PHRASE_MODELS, _load_models, settings.PHRASE_DEVICE).load(progress)


def prepared_suggester(method: Method, sources: Sequence[str] | None = None) -> Suggester:
    """For commands: builds and downloads what `method` needs first, with progress on stderr."""
    library = prepared_library(sources)
    if method is Method.CONTEXT:
        with console_progress() as progress:
            fitted = phrase_loader().load(progress)
        suggester = Suggester(library, fitted.models, fitted.weights)
    else:
        suggester = Suggester(library, None, _weights(settings.PHRASE_WEIGHTS))
    # The dictionaries load on first use, which no timed look-up should pay for.
    with lasting_objects():
        suggester.suggest("It was a big house.", 9, 12, method=method)
    return suggester
