import os
import socket
from typing import Any

from django.conf import settings
from django.core.management import CommandParser

from prefer_web import celery_app
from prefer_web.cli import PreferCommand

# Look-ups and saves come before rewrites, and rewrites before builds.
NICENESS = {"phrases": 0, "sentences": 5, "library": 15}


class Command(PreferCommand):
    help = "Runs one Celery worker on one queue."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("queue", choices=settings.QUEUES)

    def handle(self, *args: Any, queue: str, **options: Any) -> None:
        os.nice(NICENESS[queue])
        name = f"{queue}-{os.getpid()}@{socket.gethostname()}"
        celery_app.worker_main(
            [
                "--quiet",
                "worker",
                f"--queues={queue}",
                f"--hostname={name}",
                "--without-gossip",
                "--without-mingle",
                "--without-heartbeat",
            ]
        )
