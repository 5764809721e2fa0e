"""Throwaway PostgreSQL and Redis servers on loopback, from the programs on this machine.

`python -m benchmarks.services COMMAND...` runs a command with both, and their settings, in place.
"""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

T = TypeVar("T")


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def wait_until(condition: Callable[[], T], seconds: float = 120, what: str = "a condition") -> T:
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {seconds} s for {what}.")
        time.sleep(0.05)
    return result


class Service:
    def __init__(
        self, url: str, command: list[str], probe: list[str], crash: int, **options: Any
    ) -> None:
        self.url, self._command, self._probe, self._crash = url, command, probe, crash
        self._options = options

    def start(self) -> None:
        quiet: dict[str, Any] = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        self._process = subprocess.Popen(self._command, **quiet, **self._options)
        wait_until(lambda: subprocess.call(self._probe, **quiet) == 0, 60, self._command[0])

    def crash(self) -> None:
        """Stops it with no chance to save anything."""
        self._process.send_signal(self._crash)
        self._process.wait()

    @contextmanager
    def running(self) -> Iterator["Service"]:
        self.start()
        try:
            yield self
        finally:
            self.crash()


def _postgres_program(name: str) -> str:
    # Debian keeps these off the PATH.
    found = max(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"), default=shutil.which(name))
    if not found:
        sys.exit("Install PostgreSQL's server programs first.")
    return str(found)


@contextmanager
def postgres() -> Iterator[Service]:
    port = str(free_port())
    with tempfile.TemporaryDirectory() as folder:
        options: dict[str, Any] = {"cwd": folder}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            shutil.chown(folder, "nobody")
            options["user"] = "nobody"
        setup = [
            _postgres_program("initdb"),
            "-D",
            "data",
            "-U",
            "prefer",
            "-A",
            "trust",
            "-E",
            "UTF8",
        ]
        subprocess.run([*setup, "--no-sync"], check=True, capture_output=True, **options)
        server = [
            _postgres_program("postgres"),
            "-D",
            "data",
            "-h",
            "127.0.0.1",
            "-p",
            port,
            "-k",
            "",
        ]
        probe = [_postgres_program("pg_isready"), "-h", "127.0.0.1", "-p", port]
        url = f"postgres://prefer@127.0.0.1:{port}/postgres"
        with Service(url, server, probe, signal.SIGQUIT, **options).running() as service:
            yield service


@contextmanager
def redis() -> Iterator[Service]:
    port = str(free_port())
    server = ["redis-server", "--bind", "127.0.0.1", "--port", port, "--save", ""]
    probe = ["redis-cli", "-p", port, "ping"]
    with Service(f"redis://127.0.0.1:{port}/0", server, probe, signal.SIGKILL).running() as service:
        yield service


def main() -> None:
    with postgres() as database, redis() as broker:
        settings = {"DATABASE_URL": database.url, "CELERY_BROKER_URL": broker.url}
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | settings))


if __name__ == "__main__":
    main()
