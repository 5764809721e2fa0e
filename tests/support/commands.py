"""The `prefer` command in a process of its own."""

import os
import shlex
import subprocess

from benchmarks.site import PREFER

# CI points this at an installed copy.
COMMAND = shlex.split(os.environ.get("PREFER_TEST_COMMAND", "")) or PREFER


def installation(data_dir, **extra):
    """The environment of a separate installation: SQLite and the embedded broker, by default."""
    settings = {"PREFER_DATA_DIR": str(data_dir), "DATABASE_URL": "", "CELERY_BROKER_URL": ""}
    return os.environ | settings | {"DJANGO_SETTINGS_MODULE": "prefer_web.settings", **extra}


def prefer(environment, *arguments):
    command = [*COMMAND, *map(str, arguments)]
    return subprocess.run(command, env=environment, capture_output=True, text=True, cwd="/")
