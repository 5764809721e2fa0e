import os
import socket
import sys
import threading
import time
from typing import Any

from django.conf import settings
from django.core.management import CommandParser

from paraphrase_engine.downloads import fetch_model
from paraphrase_engine.errors import InputError
from prefer_web import celery_app
from prefer_web.cli import PreferCommand
from prefer_web.library.access import console_progress, prepare_library
from prefer_web.operations.heartbeat import report_to_status_page
from prefer_web.rewrites import engine as rewriting
from prefer_web.writing.tasks import can_look_up

# Look-ups and saves come before rewrites, and rewrites before builds.
NICENESS = {"phrases": 0, "sentences": 5, "library": 15}
LONGEST_RETRY_SECONDS = 3600


class Command(PreferCommand):
    help = "Runs one Celery worker on one queue."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("queue", choices=settings.QUEUES)

    def handle(self, *args: Any, queue: str, **options: Any) -> None:
        os.nice(NICENESS[queue])
        models = _model_names(queue)
        if queue == "phrases":
            prepare_library()
            can_look_up()
        threading.Thread(target=_keep_downloading, args=(models,), daemon=True).start()
        name = f"{queue}-{os.getpid()}@{socket.gethostname()}"
        report_to_status_page(name, queue, models)
        alone = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
        celery_app.worker_main(["--quiet", "worker", "-Q", queue, "-n", name, *alone])


def _model_names(queue: str) -> list[str]:
    if queue == "phrases":
        from prefer_web.suggesting import model_names

        return list(model_names().values())
    return rewriting.model_names() if queue == "sentences" else []


def _keep_downloading(models: list[str]) -> None:
    pause = 60
    while True:
        try:
            with console_progress() as progress:
                for model in models:
                    fetch_model(model, rewriting.noting_progress(progress))
            return
        except InputError as failure:
            print(f"{failure} Prefer goes on without it, and will retry.", file=sys.stderr)
        time.sleep(pause)
        pause = min(pause * 2, LONGEST_RETRY_SECONDS)
