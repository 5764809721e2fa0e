"""This process's way into the library."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from django.conf import settings
from tqdm import tqdm

from paraphrase_engine.library.builds.starter import ensure_starter, missing_starter_sources
from paraphrase_engine.library.lookup import Library
from paraphrase_engine.library.store import Store
from paraphrase_engine.progress import Progress


@cache
def _store_at(root: Path) -> Store:
    return Store(root)


def library_store() -> Store:
    return _store_at(settings.LIBRARY_DIR)


def current_library() -> Library:
    """The enabled sources as they are now. Call it for each look-up."""
    return library_store().current()


def library_ready() -> bool:
    return not missing_starter_sources(library_store())


def prepare_library() -> None:
    """Build whatever the starter library lacks, with progress on stderr."""
    with console_progress() as progress:
        ensure_starter(library_store(), progress)


@contextmanager
def console_progress() -> Iterator[Progress]:
    """A bar for each stage on a terminal, and a line for each in a log."""
    bars: list[tqdm] = []
    stages: list[str] = []

    def show(stage: str, done: float) -> None:
        if stage and stages[-1:] != [stage]:
            stages.append(stage)
            if bars:
                bars[-1].update(1 - bars[-1].n)
                bars[-1].close()
            if sys.stderr.isatty():
                bars.append(tqdm(total=1, desc=stage, bar_format="{l_bar}{bar:20}| {elapsed}"))
            else:
                print(f"{stage}...", file=sys.stderr, flush=True)
        if bars:
            bars[-1].update(done - bars[-1].n)

    try:
        yield show
        if bars:
            bars[-1].update(1 - bars[-1].n)
    finally:
        if bars:
            bars[-1].close()
