import os
import signal

import pytest
from hypothesis import settings

# A shell's background job ignores Ctrl+C, and the commands that tests start would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

# Tests run many processes with models at once, whose threads would only wait for each other.
os.environ["OMP_NUM_THREADS"] = "1"

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60)
settings.load_profile("seeded")

pytest_plugins = [
    f"tests.support.{name}"
    for name in (
        "people",
        "platform",
        "workers",
        "browser",
        "editor",
        "studies",
        "assignments",
        "corrections",
        "rewriting",
        "coach",
        "tiny_phrase_models",
        "checks",
        "mock_chat_server",
        "school",
    )
]


@pytest.fixture(scope="session", autouse=True)
def _quick_flushes():
    """Django would refill two tables that Prefer never reads, after each test that commits."""
    from django.contrib.contenttypes.management import create_contenttypes
    from django.db.models.signals import post_migrate

    post_migrate.disconnect(create_contenttypes)
    post_migrate.disconnect(dispatch_uid="django.contrib.auth.management.create_permissions")
