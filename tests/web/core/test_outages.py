from pathlib import Path

import pytest
from django.db import connection
from django.test import Client

from prefer_web.core.outages import disk_is_full


def test_a_full_disk_answers_503_and_saving_resumes(transactional_db, student):
    if connection.vendor != "sqlite":
        pytest.skip("SQLite only")
    client, essay = Client(raise_request_exception=False), student.essays.create(text="Kept.")
    client.force_login(student)
    path = f"{essay.get_absolute_url()}save/"
    draft = {"text": "word " * 19_000, "revision": 0, "window": "w", "sequence": 1}
    connection.cursor().execute("VACUUM")
    # It cannot go below the present size. SQLite then fails as on a full disk.
    connection.cursor().execute("PRAGMA max_page_count = 1")
    try:
        refused = client.post(path, draft, headers={"X-Requested-With": "fetch"})
        assert refused.status_code == 503
        assert "disk is full" in refused.json()["message"]
        assert "disk is full" in client.post(path, draft).text
        assert "Kept." in client.get(essay.get_absolute_url()).text
    finally:
        connection.close()
    assert client.post(path, draft).status_code == 200


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="Linux only")
def test_a_full_disk_is_known_through_the_errors_that_wrap_it():
    with pytest.raises(RuntimeError) as wrapped:
        try:
            Path("/dev/full").write_text("word")
        except OSError as error:
            raise RuntimeError from error
    assert disk_is_full(wrapped.value)
    assert not disk_is_full(PermissionError(13, "Permission denied"))
