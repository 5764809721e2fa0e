"""What a release stored opens whole: each folder here holds one release's files."""

import gzip
import json
import sqlite3
import zipfile
from contextlib import closing
from datetime import datetime
from pathlib import Path
from urllib.parse import urlsplit

import psycopg2
import pytest
from django.db import connection

from paraphrase_engine.library.store import Store
from tests.support.commands import installation, prefer
from tests.support.workers import process_environment

RELEASE = Path(__file__).with_name("4bd4e20")
RENAMED = {
    "writing_savedphrase": "practice_savedphrase",
    "accounts_classroom": "classes_classroom",
    "accounts_membership": "classes_membership",
    "accounts_handin": "writing_handin",
}
# Not people's data.
LEFT_OUT = ("auth_", "django_", "operations_", "sqlite_")

# Visits every page that needs no worker, as each person whom it admits.
READ_PAGES = """
from django.test import Client
from prefer_web.accounts.models import User
def page(name, path):
    client = Client(headers={"host": "localhost"})
    client.force_login(User.objects.get(username=name))
    response = client.get(path)
    assert response.status_code == 200, (path, response.status_code)
    print(response.getvalue().decode())
student = User.objects.get(username="student")
for essay in student.essays.all():
    page("student", essay.get_absolute_url())
for path in ["/history/?used", "/phrasebook/", "/classes/", "/account/data/"]:
    page("student", path)
for copy in student.memberships.get().hand_ins.all():
    page("teacher", copy.get_absolute_url())
for study in User.objects.get(username="teacher").taught_classes.values("studies__slug"):
    page("teacher", f"/studies/{study['studies__slug']}/")
"""


def comparable(value):
    """SQLite holds JSON and times as text, whose spelling may differ."""
    for read in (json.loads, datetime.fromisoformat):
        try:
            return read(value)
        except (TypeError, ValueError):
            pass
    return value


def rows_in(archive, folder):
    with zipfile.ZipFile(archive) as backup:
        file = backup.extract("database.sqlite3", folder)
    with closing(sqlite3.connect(file)) as database:
        database.row_factory = sqlite3.Row
        tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
        return {
            RENAMED.get(name, name): {
                row["id"]: {column: comparable(value) for column, value in dict(row).items()}
                for row in database.execute(f"SELECT * FROM {name}")
            }
            for (name,) in tables.fetchall()
            if not name.startswith(LEFT_OUT) and name != "core_submission"
        }


@pytest.fixture
def database_url(transactional_db):
    """Of an empty database, of the kind that this run uses."""
    if connection.vendor == "sqlite":
        yield ""
        return
    connection.cursor().execute("CREATE DATABASE earlier_release")
    url = process_environment()["DATABASE_URL"]
    yield urlsplit(url)._replace(path="/earlier_release").geturl()
    connection.cursor().execute("DROP DATABASE earlier_release WITH (FORCE)")


def succeed(environment, *arguments):
    result = prefer(environment, *arguments)
    assert result.returncode == 0, result.stderr
    return result.stdout


@pytest.mark.parametrize("kept_as", ["data folder", "backup"])
def test_every_row_and_source_is_found(kept_as, database_url, tmp_path):
    data = tmp_path / "data"
    here = installation(data, DATABASE_URL=database_url)
    if kept_as == "backup":
        succeed(here, "restore", RELEASE / "backup.zip")
    else:
        with zipfile.ZipFile(RELEASE / "data.zip") as archive:
            archive.extractall(data)
        if database_url:
            with closing(psycopg2.connect(database_url)) as database, database:
                dump = gzip.decompress((RELEASE / "postgres.sql.gz").read_bytes())
                database.cursor().execute(dump)
        succeed(here, "export_study", "closed", "--output", tmp_path / "study.zip")
    succeed(here, "backup", tmp_path / "now.zip")

    then, now = (rows_in(file, tmp_path) for file in (RELEASE / "backup.zip", tmp_path / "now.zip"))
    for table, rows in then.items():
        assert rows, f"the release's {table} has no row to find"
        for key, row in rows.items():
            # A migration may fill in a blank.
            stored = {column: value for column, value in row.items() if value is not None}
            assert {column: now[table][key][column] for column in stored} == stored, table

    store = Store(data / "library")
    assert store.open(["ours"]).paraphrases("big") == {"vast": 1.0}
    assert store.current().is_blocked("enormous")
    assert store.current().examples(["crucial"], 1)
    assert store.manifest().holders("sample")

    pages = succeed(here, "shell", "--command", READ_PAGES)
    for stored in [
        "Åsa 陳",
        "👍🏿 The cat sleeps.",
        "Only the copy is left.",
        "The cat is asleep.",
    ]:
        assert stored in pages
