"""Builds run in a process of their own, which can be stopped at any moment and which gives its
memory back. This module starts and watches such processes, and imports nothing heavy."""

import json
import os
import queue
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

from paraphrase_engine.errors import InputError
from paraphrase_engine.library.builds.request import DownloadFailed, Request
from paraphrase_engine.library.corpus.claims import free_shard
from paraphrase_engine.library.store import Store, source_name
from paraphrase_engine.processes import start_module
from paraphrase_engine.progress import Progress, no_progress

MAX_CORES = 4
_TICK_SECONDS = 0.5


class BuildDied(InputError):
    """The build's process ended without a word, as when the system kills it for memory."""


class Stopped(Exception):
    """Raise this from a progress function to end the work."""


def cores() -> int:
    """How many cores one build may use."""
    allowed = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
    return min(allowed or 1, MAX_CORES)


@contextmanager
def _child(order: dict[str, Any]) -> Iterator["queue.Queue[str]"]:
    """Yields the child's lines, followed by "" when it has ended."""
    lines: queue.Queue[str] = queue.Queue()
    with start_module(
        "paraphrase_engine.library.builds.child",
        # The aligner's threads would only spin: builds run shards side by side instead.
        env={"OMP_NUM_THREADS": "1"},
        stdout=subprocess.PIPE,
        text=True,
    ) as process:

        def relay() -> None:
            for line in process.stdout or ():
                lines.put(line)
            lines.put("")

        listener = threading.Thread(target=relay)
        listener.start()
        try:
            print(json.dumps(order), file=process.stdin, flush=True)
            yield lines
        finally:
            process.kill()
            listener.join()


def _run(
    order: dict[str, Any], progress: Progress, on_shards: Callable[[], None] | None = None
) -> Any:
    """`progress` is called at least twice a second, at first with no stage."""
    stage, done = "", 0.0
    with _child(order) as lines:
        while True:
            with suppress(queue.Empty):
                line = lines.get(timeout=_TICK_SECONDS)
                if not line.endswith("\n"):
                    raise BuildDied("The build stopped unexpectedly. The machine may lack memory.")
                match json.loads(line):
                    case {"result": result}:
                        return result
                    case {"error": message, "download": True}:
                        raise DownloadFailed(message)
                    case {"error": message}:
                        raise InputError(message)
                    case {"shards": True} if on_shards:
                        on_shards()
                    case {"stage": stage, "done": done}:
                        pass
            progress(stage, done)


def preview(request: Request, progress: Progress = no_progress) -> dict[str, Any]:
    """`pipeline.Preview`, as plain values."""
    return _run({"do": "preview", "request": asdict(request)}, progress)


def build(
    request: Request, folder: Path, progress: Progress, on_shards: Callable[[], None]
) -> Path:
    """Write a source in a workspace. After `on_shards`, others may call `help_with(folder)`."""
    order = {"do": "build", "request": asdict(request), "folder": str(folder)}
    return Path(_run(order, progress, on_shards))


def has_free_shard(folder: Path) -> bool:
    with free_shard(folder) as shard:
        return shard is not None


def help_with(folder: Path, progress: Progress = no_progress) -> bool:
    """Do one shard of a build. False if none was free, or it failed: the build will redo it."""
    try:
        return _run({"do": "shard", "folder": str(folder)}, progress)
    except (InputError, Stopped):
        return False


def build_here(
    store: Store, request: Request, progress: Progress = no_progress, *, enable: bool = True
) -> int:
    """Build with this machine's cores and no workers, and return the source's new version."""
    name = source_name(request.name)
    ended = threading.Event()

    def until_ended(stage: str, done: float) -> None:
        if ended.is_set():
            raise Stopped

    def keep_helping() -> None:
        while has_free_shard(folder) and help_with(folder, until_ended):
            pass

    def call_helpers() -> None:
        for _ in range(cores() - 1):
            helpers.submit(keep_helping)

    with store.workspace() as folder, ThreadPoolExecutor() as helpers:
        try:
            return store.publish(
                name, build(request, folder, progress, call_helpers), enable=enable
            )
        finally:
            ended.set()
