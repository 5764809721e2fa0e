"""Time and memory of "Download my data" for a simulated year of daily writing, and for two."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import django
import psutil

# A school year on a long essay: a version every five minutes of 250 hours, and 80 look-ups an hour.
VERSIONS = 3000
ESSAY_CHARACTERS = 100_000
LOOKUPS = 20_000


def add_a_year() -> None:
    from django.conf import settings

    from prefer_web.accounts.models import User
    from prefer_web.cli import prepare_database
    from prefer_web.writing.models import Lookup, Version

    prepare_database()
    user = User.objects.get_or_create(username="writer")[0]
    sample = (settings.FIXTURES_DIR / "sample-essay.txt").read_text(encoding="utf-8")
    text = (f"“{sample}” " * 100)[:ESSAY_CHARACTERS]
    essay = user.essays.create(text=text)
    versions = (
        Version(essay=essay, text=text, written_at=essay.created_at) for _ in range(VERSIONS)
    )
    Version.objects.bulk_create(versions, batch_size=50)
    offer = {"text": "large", "start": 2, "end": 5, "replacement": "large", "doubtful": False}
    asked = {"phrase": "big", "key": "big", "sentence": text[:120], "offers": [offer] * 10}
    lookups = (Lookup(user=user, essay=essay, found=True, **asked) for _ in range(LOOKUPS))
    Lookup.objects.bulk_create(lookups, batch_size=500)


def download() -> None:
    from django.test import Client
    from django.urls import reverse

    from prefer_web.accounts.models import User

    client = Client(headers={"host": "localhost"})
    client.force_login(User.objects.get())
    client.get(reverse("accounts:profile"))
    process = psutil.Process()
    before = peak = process.memory_info().rss
    began, size = time.process_time(), 0
    for piece in client.get(reverse("accounts:data")):
        size += len(piece)
        peak = max(peak, process.memory_info().rss)
    print(
        f"{size / 1e6:.0f} MB of JSON: {time.process_time() - began:.1f} CPU s, "
        f"{(peak - before) / 1e6:.0f} MB more memory"
    )


STEPS: dict[str, Callable[[], None]] = {"add": add_a_year, "download": download}


def main() -> None:
    """Each step has a process of its own, so that it cannot reuse another's memory."""
    with tempfile.TemporaryDirectory() as folder:
        environment = os.environ | {
            "DJANGO_SETTINGS_MODULE": "prefer_web.settings",
            "PREFER_DATA_DIR": folder,
            "PREFER_URL": "",
            "DATABASE_URL": "",
        }
        for step in [*STEPS] * 2:
            command = [sys.executable, "-m", "benchmarks.personal_data", step]
            subprocess.run(command, env=environment, cwd=Path(__file__).parents[1], check=True)


if __name__ == "__main__":
    if sys.argv[1:]:
        django.setup()
        STEPS[sys.argv[1]]()
    else:
        main()
