import os
import socket
import sys
import threading
import time
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core.management import CommandParser

from paraphrase_engine.errors import InputError
from paraphrase_engine.progress import Progress
from prefer_web import celery_app
from prefer_web.cli import PreferCommand
from prefer_web.library.access import console_progress, prepare_library
from prefer_web.operations.heartbeat import report_to_status_page
from prefer_web.rewrites import engine as rewriting
from prefer_web.writing.tasks import can_look_up

# Look-ups and saves come before rewrites, and rewrites before builds.
NICENESS = {"phrases": 0, "sentences": 10, "library": 15}
LONGEST_RETRY_SECONDS = 3600


class Command(PreferCommand):
    help = "Runs one Celery worker on one queue."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("queue", choices=settings.QUEUES)

    def handle(self, *args: Any, queue: str, **options: Any) -> None:
        os.nice(NICENESS[queue])
        models: list[str] = []
        if queue == "phrases":
            # The web process needs a core too, and threads that lose theirs stall the others.
            os.environ.setdefault("OMP_NUM_THREADS", str(max(1, (os.cpu_count() or 1) // 2)))
            from prefer_web.library.suggesters import download_models

            prepare_library()
            can_look_up()
            models = list(settings.PHRASE_MODELS.values())
            _download_meanwhile(download_models)
        elif queue == "sentences":
            # By default, torch's idle threads spin for milliseconds. When work of higher priority
            # takes a core, they then spin against each other, and run a hundred times slower.
            os.environ.setdefault("GOMP_SPINCOUNT", "2000")
            models = rewriting.model_names()
            _download_meanwhile(rewriting.download_models)
        name = f"{queue}-{os.getpid()}@{socket.gethostname()}"
        report_to_status_page(name, queue, models)
        alone = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
        celery_app.worker_main(["--quiet", "worker", "-Q", queue, "-n", name, *alone])


def _download_meanwhile(download: Callable[[Progress], None]) -> None:
    threading.Thread(target=_keep_trying, args=[download], daemon=True).start()


def _keep_trying(download: Callable[[Progress], None]) -> None:
    pause = 60
    while True:
        try:
            with console_progress() as progress:
                download(progress)
            return
        except InputError as failure:
            print(f"{failure} Prefer goes on without it, and will retry.", file=sys.stderr)
        time.sleep(pause)
        pause = min(pause * 2, LONGEST_RETRY_SECONDS)
