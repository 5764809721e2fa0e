"""This process's models for the coach. Importing this module loads none, and not torch."""

from functools import cache, lru_cache
from typing import TYPE_CHECKING

from django.conf import settings

from paraphrase_engine.coach.reader import Reader
from paraphrase_engine.inference.loader import Loader, Snapshots
from prefer_web.library.access import console_progress

if TYPE_CHECKING:
    from paraphrase_engine.coach.models import Models
    from paraphrase_engine.inference.devices import Backend


def coach_models() -> dict[str, str]:
    return {"similarity": settings.COACH_MODEL, "entailment": settings.ENTAILMENT_MODEL}


def _build(snapshots: Snapshots, backend: "Backend") -> "Models":
    from paraphrase_engine.coach.models import Models

    return Models(snapshots, backend)


@cache
def _loader(addresses: frozenset[tuple[str, str]]) -> "Loader[Models]":
    return Loader(dict(addresses), _build, settings.PHRASE_DEVICE)


def coach_loader() -> "Loader[Models]":
    return _loader(frozenset(coach_models().items()))


@lru_cache(maxsize=1)
def reader_of(networks: "Models") -> Reader:
    return Reader(networks)


def prepared_networks() -> "Models":
    """For commands: downloads what it needs first, with progress on stderr."""
    with console_progress() as progress:
        return coach_loader().load(progress)
