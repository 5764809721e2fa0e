"""Celery's broker and result store as folders, for one machine without Redis.

Kombu's and Celery's own file stores let a reader see half a file, and the broker passes messages
through the system's temporary folder. Here a file appears, and is claimed, by one rename.
"""

import time
import uuid
from contextlib import suppress
from pathlib import Path
from queue import Empty
from typing import Any

from celery.backends.filesystem import FilesystemBackend
from django.conf import settings
from kombu.transport import virtual
from kombu.utils import json
from kombu.utils.encoding import ensure_bytes


def _folder(name: str) -> Path:
    folder: Path = settings.BROKER_DIR / name
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def _scratch_path() -> Path:
    return _folder("scratch") / uuid.uuid4().hex


def _publish(path: Path, content: str | bytes) -> None:
    scratch = _scratch_path()
    try:
        scratch.write_bytes(ensure_bytes(content))
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


class Channel(virtual.Channel):
    def _put(self, queue: str, message: dict[str, Any], **kwargs: Any) -> None:
        _publish(_folder(queue) / f"{time.time_ns()}-{uuid.uuid4().hex}", json.dumps(message))

    def _get(self, queue: str, timeout: float | None = None) -> dict[str, Any]:
        for path in sorted(_folder(queue).iterdir()):
            try:
                claimed = path.rename(_scratch_path())
            except FileNotFoundError:  # Another worker was quicker.
                continue
            message = claimed.read_bytes()
            claimed.unlink()
            return json.loads(message)
        raise Empty

    def _size(self, queue: str) -> int:
        return sum(1 for _ in _folder(queue).iterdir())


class Transport(virtual.Transport):
    Channel = Channel
    driver_type = driver_name = "embedded"
    polling_interval = 0.02


class ResultFiles(FilesystemBackend):
    def __init__(self, url: str | None = None, **kwargs: Any) -> None:
        super().__init__(url=f"file://{_folder('results')}", **kwargs)

    def set(self, key: bytes, value: str | bytes) -> None:
        _publish(_folder("results") / key.decode(), value)

    def cleanup(self) -> None:
        """Celery's own counts from a local 1970, and so is out by the time zone's offset."""
        oldest = time.time() - self.expires
        for path in _folder("results").iterdir():
            # Whoever asked deletes an answer on reading it.
            with suppress(FileNotFoundError):
                if path.stat().st_mtime < oldest:
                    path.unlink()
