"""What a worker tells the status page about itself."""

import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import asdict
from datetime import timedelta
from typing import Any

from celery import Task, signals
from django.db import Error as DatabaseError
from django.db import connection
from django.utils import timezone

from paraphrase_engine.inference.loader import Loader
from prefer_web.library.chat_server import chat_server
from prefer_web.operations.models import HEARTBEAT, TaskFailure, Worker

KEPT_FOR = timedelta(days=30)


def report_to_status_page(name: str, queue: str, loaders: Callable[[], Sequence[Loader]]) -> None:
    def stages() -> list[str]:
        return [loader.status.stage for loader in loaders()]

    def beat() -> None:
        while True:
            told, due = stages(), time.monotonic() + HEARTBEAT.total_seconds()
            groups = [
                {"models": list(loader.addresses.values()), **asdict(loader.status)}
                for loader in loaders()
            ]
            report = {"queue": queue, "loaders": groups, "seen_at": timezone.now()}
            # The database may be restarting. The next beat connects afresh.
            with suppress(DatabaseError):
                Worker.objects.update_or_create(name=name, defaults=report)
            connection.close()
            while time.monotonic() < due and stages() == told:
                time.sleep(0.5)

    def leave(**kwargs: Any) -> None:
        with suppress(DatabaseError):
            Worker.objects.filter(name=name).delete()

    Worker.objects.filter(seen_at__lt=timezone.now() - KEPT_FOR).delete()
    TaskFailure.objects.filter(failed_at__lt=timezone.now() - KEPT_FOR).delete()
    signals.worker_shutdown.connect(leave, weak=False)
    signals.task_failure.connect(_record_failure)
    if server := chat_server():
        server.listeners.append(_record_chat_fault)
    threading.Thread(target=beat, daemon=True).start()


def _record_failure(sender: Task, exception: BaseException, **kwargs: Any) -> None:
    if not isinstance(exception, sender.throws):
        with suppress(DatabaseError):
            TaskFailure.objects.create(task=sender.name, error=type(exception).__name__)


def _record_chat_fault(cause: str) -> None:
    with suppress(DatabaseError):
        TaskFailure.objects.create(task="Model server (the local model stood in)", error=cause)
