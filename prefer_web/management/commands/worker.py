import os
import socket
import time
from collections.abc import Sequence
from typing import Any

from celery import signals
from django.conf import settings
from django.core.management import CommandParser

from paraphrase_engine.inference.loader import Loader
from paraphrase_engine.inference.machine import release_freed_memory
from prefer_web import celery_app
from prefer_web.cli import PreferCommand
from prefer_web.coach.readers import coach_loader
from prefer_web.library.access import console_progress, prepare_library
from prefer_web.operations.heartbeat import report_to_status_page
from prefer_web.rewrites.engine import memory_allows, rewriter_loader
from prefer_web.writing.tasks import can_look_up

# Look-ups and saves come before rewrites, and rewrites before builds.
NICENESS = {"phrases": 0, "sentences": 10, "library": 15}
# Doing so after every look-up would slow each by a tenth.
RELEASE_MEMORY_SECONDS = 5


class Command(PreferCommand):
    help = "Runs one Celery worker on one queue."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("queue", choices=settings.QUEUES)

    def handle(self, *args: Any, queue: str, **options: Any) -> None:
        os.nice(NICENESS[queue])
        if queue == "phrases":
            _start_phrases()
        elif queue == "sentences":
            # By default, torch's idle threads spin for milliseconds. When work of higher priority
            # takes a core, they then spin against each other, and run a hundred times slower.
            os.environ.setdefault("GOMP_SPINCOUNT", "2000")
            rewriter_loader().start(console_progress, warm=memory_allows)
            # Only downloaded here, after the look-ups' models. The phrases worker loads them.
            coach_loader().start(console_progress, warm=lambda snapshots: False)
        name = f"{queue}-{os.getpid()}@{socket.gethostname()}"
        report_to_status_page(name, queue, lambda: _loaders(queue))
        _release_memory_between_tasks()
        alone = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
        celery_app.worker_main(["--quiet", "worker", "-Q", queue, "-n", name, *alone])


def _start_phrases() -> None:
    # The web process needs a core too, and threads that lose theirs stall the others.
    os.environ.setdefault("OMP_NUM_THREADS", str(max(1, (os.cpu_count() or 1) // 2)))
    from prefer_web.library.suggesters import phrase_loader

    prepare_library()
    phrase_loader().start(console_progress, warm=lambda snapshots: True)
    can_look_up()


def _release_memory_between_tasks() -> None:
    due = 0.0

    def release(**kwargs: Any) -> None:
        nonlocal due
        if time.monotonic() > due:
            release_freed_memory()
            due = time.monotonic() + RELEASE_MEMORY_SECONDS

    signals.task_postrun.connect(release, weak=False)


def _loaders(queue: str) -> Sequence[Loader]:
    if queue == "phrases":
        from prefer_web.library.suggesters import phrase_loaders

        return phrase_loaders()
    return [rewriter_loader()] if queue == "sentences" else []
