"""Real Celery workers on the test database and the test data folder."""

import os
import subprocess
import sys
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest
from django.conf import settings
from django.db import connection

from prefer_web.library.access import library_store
from prefer_web.runtime.workers import ask
from prefer_web.writing.tasks import can_look_up
from tests.support.sample_library import build_sample_library


def process_environment(**extra):
    """For a process that shares the tests' data, and finds no downloaded model."""
    name = connection.settings_dict["NAME"]
    if connection.vendor == "sqlite":
        database = f"sqlite:///{name}"
    else:
        database = urlsplit(os.environ["DATABASE_URL"])._replace(path=f"/{name}").geturl()
    return os.environ | {
        "DJANGO_SETTINGS_MODULE": "prefer_web.settings",
        "DATABASE_URL": database,
        "HF_HUB_CACHE": str(settings.DATA_DIR / "no-models"),
        "HF_HUB_OFFLINE": "1",
        **extra,
    }


@contextmanager
def running_worker(queue, **environment):
    command = [sys.executable, "-m", "celery", "--quiet", "-A", "prefer_web", "worker", "-Q", queue]
    worker = subprocess.Popen(
        [*command, "--without-gossip", "--without-mingle", "--without-heartbeat"],
        cwd=settings.ASSETS_DIR,
        env=process_environment(**environment),
    )
    try:
        yield worker
    finally:
        worker.kill()
        worker.wait()


@pytest.fixture(scope="session")
def _phrases_process(django_db_setup):
    build_sample_library(library_store())
    with running_worker("phrases") as worker:
        ask(can_look_up, timeout=120)
        yield worker


@pytest.fixture
def phrases_worker(_phrases_process, transactional_db):
    return _phrases_process
