"""A scratch installation of Prefer in real processes on loopback, and people who visit it."""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import django
import httpx2
import psutil
from platformdirs import user_data_dir

from benchmarks.services import free_port, wait_until

if TYPE_CHECKING:
    from prefer_web.accounts.models import User

PREFER = (sys.executable, str(Path(__file__).parent.parent / "manage.py"))


class Site:
    def __init__(self) -> None:
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.processes: list[subprocess.Popen[bytes]] = []

    def start(self, *arguments: str) -> subprocess.Popen[bytes]:
        self.processes.append(subprocess.Popen([*PREFER, *arguments], stdout=subprocess.DEVNULL))
        return self.processes[-1]

    def serve(self) -> subprocess.Popen[bytes]:
        """Starts `serve`, and returns once look-ups work."""
        process = self.start("serve", "--no-browser", f"--port={self.port}")
        wait_until(self.is_ready, 300, "/readyz")
        return process

    def is_ready(self) -> bool:
        try:
            return httpx2.get(f"{self.url}/readyz", trust_env=False, verify=False).is_success
        except httpx2.TransportError:
            return False

    def descendants(self) -> list[psutil.Process]:
        tops = [psutil.Process(each.pid) for each in self.processes if each.poll() is None]
        return [process for top in tops for process in (top, *top.children(recursive=True))]

    def megabytes(self) -> float:
        """Memory of every process, with shared pages counted once."""
        return sum(process.memory_full_info().pss for process in self.descendants()) / 1e6

    def stop(self) -> None:
        for process in self.processes:
            process.terminate()
        for process in self.processes:
            process.wait()

    def visitor(self, user: "User") -> httpx2.Client:
        """A signed-in client that sends what the pages' scripts send."""
        from django.test import Client

        client = Client()
        client.force_login(user)
        token = "a" * 32
        return httpx2.Client(
            base_url=self.url,
            cookies={"sessionid": client.cookies["sessionid"].value, "csrftoken": token},
            headers={"X-CSRFToken": token, "X-Requested-With": "fetch"},
            timeout=30,
            trust_env=False,
            verify=False,  # Plain HTTP; this spares each client the loading of certificates.
        )


@contextmanager
def scratch_site(
    *, database_url: str = "", broker_url: str = "", with_models: bool = True
) -> Iterator[Site]:
    """Sets Django up, once a process, on an empty database and a copy of the usual library."""
    usual = Path(os.environ.get("PREFER_DATA_DIR") or user_data_dir("prefer")) / "library"
    prepare = [*PREFER, "suggest", "big", "--method", "context" if with_models else "prw"]
    subprocess.run(prepare, check=True, stdout=subprocess.DEVNULL)
    with tempfile.TemporaryDirectory(dir=usual.parent) as folder:
        library = Path(folder) / "library"
        shutil.copytree(usual / "sources", library / "sources", copy_function=os.link)
        shutil.copy(usual / "manifest.json", library)
        os.environ.update(
            PREFER_DOWNLOAD_EXAMPLES="0",
            DJANGO_SETTINGS_MODULE="prefer_web.settings",
            PREFER_DATA_DIR=folder,
            PREFER_URL="",
            DJANGO_ALLOW_ASYNC_UNSAFE="1",  # Playwright runs an event loop in this thread.
            DATABASE_URL=database_url,
            CELERY_BROKER_URL=broker_url,
        )
        if not with_models:
            os.environ.update(HF_HUB_CACHE=f"{folder}/no-models", HF_HUB_OFFLINE="1")
        django.setup()
        from prefer_web.cli import prepare_database

        prepare_database()
        site = Site()
        try:
            yield site
        finally:
            site.stop()


def timed_post(client: httpx2.Client, path: str, fields: dict[str, Any]) -> tuple[int, float]:
    """The status (0 for no reply) and the milliseconds taken."""
    began = time.perf_counter()
    try:
        status = client.post(path, data=fields).status_code
    except httpx2.TransportError:
        status = 0
    return status, (time.perf_counter() - began) * 1000


def summary(milliseconds: Sequence[float]) -> str:
    if len(milliseconds) < 2:
        return f"n={len(milliseconds)}" + "".join(f", {each:.0f} ms" for each in milliseconds)
    slow = statistics.quantiles(milliseconds, n=20, method="inclusive")[-1]
    middle = statistics.median(milliseconds)
    return f"n={len(milliseconds)}, median {middle:.0f} ms, 95th percentile {slow:.0f} ms"
