import signal
import threading
import time
import webbrowser
from collections.abc import Callable
from contextlib import closing
from http.client import HTTPConnection, HTTPException
from typing import Any

from celery.beat import EmbeddedService, Scheduler
from django.conf import settings
from django.core.management import CommandParser
from django.db import Error as DatabaseError
from django.db import connection

from prefer_web import celery_app
from prefer_web.accounts.first_admin import setup_path
from prefer_web.cli import PreferCommand
from prefer_web.library.access import prepare_library
from prefer_web.library.jobs import fetch_examples
from prefer_web.operations.models import Worker
from prefer_web.runtime import supervisor
from prefer_web.runtime.address import add_address_options, listen

# Two on `library`, so that a build's shards use both cores.
EMBEDDED_WORKERS = ("phrases", "sentences", "library", "library")
# With one, a class's look-ups queue behind each other. It waits until the first has its models,
# so as not to slow the start, nor to download and report everything twice.
LATE_WORKER = "phrases"


class Command(PreferCommand):
    help = "Serves Prefer. Without CELERY_BROKER_URL, it also runs the workers."

    def add_arguments(self, parser: CommandParser) -> None:
        add_address_options(parser)
        parser.add_argument("--no-browser", action="store_true", help="do not open a browser")

    def handle(self, *args: Any, host: str, port: int, no_browser: bool, **options: Any) -> None:
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            signal.signal(number, signal.default_int_handler)
        # A busy port should be reported before the long first build, not after it.
        listen(host, port).close()
        prepare_library()
        fetch_examples()
        setup = setup_path()
        connection.close()

        children = [supervisor.Child("web", f"--host={host}", f"--port={port}")]
        try:
            if settings.EMBEDDED_BROKER:
                children += [supervisor.Child("worker", queue) for queue in EMBEDDED_WORKERS]
            else:
                self.stdout.write("Using CELERY_BROKER_URL: start each queue's `worker` yourself.")
            celery_app.loader.import_default_modules()
            # The default scheduler keeps files in the current folder, which may be read-only.
            EmbeddedService(celery_app, thread=True, scheduler_cls=Scheduler).start()
            announcer = threading.Thread(
                target=self._announce, args=(host, port, setup, not no_browser), daemon=True
            )
            announcer.start()
            _supervise(children, while_=announcer.is_alive)
            if settings.EMBEDDED_BROKER:
                _supervise(children, while_=lambda: not _phrase_models_loaded())
                children.append(supervisor.Child("worker", LATE_WORKER))
            _supervise(children, while_=lambda: True)
        except KeyboardInterrupt:
            self.stdout.write("\nStopping Prefer.")
        finally:
            supervisor.stop(children)

    def _announce(self, host: str, port: int, setup: str | None, open_browser: bool) -> None:
        host = "127.0.0.1" if host == "0.0.0.0" else host
        while not _is_ready(host, port):
            time.sleep(0.2)
        address = settings.PUBLIC_URL or f"http://{host}:{port}"
        self.stdout.write(f"Prefer is ready at {address}/  (Ctrl+C stops it)")
        if setup:
            self.stdout.write(
                f"Set up the first admin with this one-time link:\n  {address}{setup}"
            )
        self.stdout.flush()
        if open_browser:
            # Some browsers do not return until they are closed.
            page = address + (setup or "/")
            threading.Thread(target=webbrowser.open, args=[page], daemon=True).start()


def _supervise(children: list[supervisor.Child], while_: Callable[[], bool]) -> None:
    while while_():
        time.sleep(0.5)
        for child in children:
            child.revive()


def _phrase_models_loaded() -> bool:
    try:
        return Worker.objects.have_models(LATE_WORKER)
    except DatabaseError:
        return False
    finally:
        connection.close()


def _is_ready(host: str, port: int) -> bool:
    try:
        with closing(HTTPConnection(host, port, timeout=30)) as web:
            web.request("GET", "/readyz", headers={"Host": "localhost"})
            return web.getresponse().status == 200
    except (OSError, HTTPException):
        return False
