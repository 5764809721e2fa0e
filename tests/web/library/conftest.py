import shutil

import pytest

from prefer_web.library.access import library_store
from prefer_web.library.models import uploads_dir


@pytest.fixture
def store(settings, tmp_path):
    """An empty library for this process alone."""
    settings.LIBRARY_DIR = tmp_path / "library"
    yield library_store()
    shutil.rmtree(uploads_dir(), ignore_errors=True)


@pytest.fixture
def as_admin(client, admin):
    client.force_login(admin)
    return client
