"""Keeps the web server and the workers running, and ties their lives to this process."""

import logging
import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress

from paraphrase_engine.processes import start_module

logger = logging.getLogger(__name__)

GRACE_SECONDS = 3
RESTART_PAUSE_SECONDS = 2
_SUPERVISED = "PREFER_SUPERVISED"


class Child:
    """One `prefer` command, in a process group of its own with whatever it starts."""

    def __init__(self, *arguments: str) -> None:
        self.arguments = arguments
        self._start()

    def _start(self) -> None:
        self._started_at = time.monotonic()
        self._process = start_module(
            "prefer_web", *self.arguments, env={_SUPERVISED: "1"}, process_group=0
        )

    def revive(self) -> None:
        status = self._process.poll()
        if status is None or time.monotonic() - self._started_at < RESTART_PAUSE_SECONDS:
            return
        logger.warning(
            "`%s` ended with status %d. Restarting it.", " ".join(self.arguments), status
        )
        self.kill(deadline=0)
        self._start()

    def signal(self, number: int) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, number)

    def kill(self, deadline: float) -> None:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(max(0, deadline - time.monotonic()))
        self.signal(signal.SIGKILL)
        self._process.communicate()


def stop(children: list[Child]) -> None:
    for child in children:
        child.signal(signal.SIGTERM)
    deadline = time.monotonic() + GRACE_SECONDS
    for child in children:
        child.kill(deadline)


def end_with_supervisor() -> None:
    """In a child: the supervisor holds our stdin open, so it closes even on a kill -9."""

    def watch() -> None:
        os.read(sys.stdin.fileno(), 1)
        os.killpg(0, signal.SIGKILL)

    if os.environ.pop(_SUPERVISED, None):
        threading.Thread(target=watch, daemon=True).start()
