import shutil
import sqlite3
import zipfile
from contextlib import closing

import pytest
from django.apps import apps
from django.core.management import call_command
from django.db import connection
from django.utils import timezone

from paraphrase_engine.errors import InputError
from prefer_web.accounts.models import User
from prefer_web.library.access import current_library, library_store
from prefer_web.operations.databases import write_snapshot
from prefer_web.operations.models import Worker
from prefer_web.studies.simulation import simulate_study
from tests.support.assignments import give_back, hand_in_text
from tests.support.library import add_source
from tests.support.people import make_user


@pytest.fixture(autouse=True)
def school(settings, tmp_path, transactional_db):
    settings.DATA_DIR = tmp_path / "data"
    settings.LIBRARY_DIR = settings.DATA_DIR / "library"
    settings.SQLITE_FILE = settings.DATA_DIR / "prefer.sqlite3"
    add_source(library_store(), "ours", paraphrases={"big": {"large": 0.5}})
    student = make_user("student", name="陳 O'Neil")
    study = simulate_study(make_user("teacher", "teacher"), slug="study", students=3)
    task = study.classroom.assignments.create(teacher=study.classroom.teacher, title="Bees")
    give_back(hand_in_text(task, study.classroom.members.first().student), mark="7.25")
    essay = student.essays.create(text="  👍🏿 %s\n")
    student.lookups.create(essay=essay, offers=[{"text": "é", "doubtful": False}], found=True)


def all_rows():
    ours = [model for model in apps.get_models() if model.__module__.startswith("prefer_web.")]
    return {model: list(model._base_manager.order_by("pk").values()) for model in ours}


def test_a_restore_brings_back_every_row_and_the_library(tmp_path, settings):
    before = all_rows()
    call_command("backup", tmp_path / "a.zip")
    call_command("flush", interactive=False)
    make_user("later")
    library_store().remove("ours")

    with pytest.raises(InputError, match="--replace"):
        call_command("restore", tmp_path / "a.zip")
    call_command("restore", tmp_path / "a.zip", replace=True)
    assert all_rows() == before
    assert current_library().paraphrases("big") == {"large": 0.5}
    assert make_user("next").pk > before[User][-1]["id"]
    [kept] = settings.DATA_DIR.glob("before-restore-*/prefer.sqlite3")
    with closing(sqlite3.connect(kept)) as replaced:
        assert replaced.execute("SELECT username FROM accounts_user").fetchall() == [("later",)]


def test_a_damaged_backup_or_a_running_server_changes_nothing(tmp_path):
    before, backup = all_rows(), tmp_path / "a.zip"
    call_command("backup", backup)
    with pytest.raises(InputError, match="already exists"):
        call_command("backup", backup)
    (tmp_path / "cut.zip").write_bytes(backup.read_bytes()[:-200])
    with pytest.raises(InputError, match="damaged"):
        call_command("restore", tmp_path / "cut.zip", replace=True)
    assert all_rows() == before

    Worker.objects.create(name="phrases", seen_at=timezone.now())
    with pytest.raises(InputError, match="Stop it"):
        call_command("restore", backup, replace=True)


def test_a_backup_from_a_newer_release_is_refused(tmp_path):
    write_snapshot(tmp_path / "newer")
    with closing(sqlite3.connect(tmp_path / "newer")) as newer, newer:
        newer.execute("INSERT INTO django_migrations VALUES (999, 'writing', '9999', '2030-01-01')")
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("prefer-backup.json", '{"format": 1}')
        archive.writestr("secret_key", "key")
        archive.write(tmp_path / "newer", "database.sqlite3")
    with pytest.raises(InputError, match="newer release"):
        call_command("restore", tmp_path / "a.zip", replace=True)
    assert User.objects.exists()


def test_a_trial_moves_to_postgres(settings):
    if connection.vendor != "postgresql":
        pytest.skip("PostgreSQL only")
    before = all_rows()
    write_snapshot(settings.SQLITE_FILE)
    with pytest.raises(InputError, match="already has users"):
        call_command("move_to_postgres")
    call_command("flush", interactive=False)
    call_command("move_to_postgres")
    assert all_rows() == before
    assert make_user("next").pk > before[User][-1]["id"]


def altered(backup, *, without="\0", database=None):
    copy = backup.with_name("altered.zip")
    with zipfile.ZipFile(backup) as old, zipfile.ZipFile(copy, "w") as new:
        for name in old.namelist():
            if name == "database.sqlite3" and database is not None:
                new.writestr(name, database(old.read(name)))
            elif not name.startswith(without):
                new.writestr(name, old.read(name))
    return copy


def after(statement):
    def change(content):
        with closing(sqlite3.connect(":memory:")) as database:
            # In memory, SQLite opens no file whose header asks for a write-ahead log.
            database.deserialize(content[:18] + b"\1\1" + content[20:])
            database.executescript(statement)
            return database.serialize()

    return change


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"database": lambda content: b""}, "empty or damaged"),
        ({"database": lambda content: content[: len(content) // 2]}, "empty or damaged"),
        ({"database": after("DELETE FROM accounts_user")}, "no accounts"),
        ({"database": after("DROP TABLE writing_essay")}, "damaged"),
        ({"without": "library/"}, "no library"),
        ({"without": "library/sources"}, "lacks version 1 of the source ours"),
    ],
)
def test_a_backup_that_is_not_whole_changes_nothing(tmp_path, settings, change, cause):
    before = all_rows()
    call_command("backup", tmp_path / "a.zip")
    with pytest.raises(InputError, match=cause):
        call_command("restore", altered(tmp_path / "a.zip", **change), replace=True)
    assert all_rows() == before
    assert current_library().paraphrases("big")
    assert not list(settings.DATA_DIR.glob("before-restore-*"))


def test_the_database_alone_is_saved_and_restored_when_asked(tmp_path, settings):
    before = all_rows()
    shutil.move(settings.LIBRARY_DIR, tmp_path / "away")
    with pytest.raises(InputError, match="PREFER_DATA_DIR"):
        call_command("backup", tmp_path / "a.zip")
    call_command("backup", tmp_path / "a.zip", database_only=True)
    shutil.copytree(tmp_path / "away", settings.LIBRARY_DIR, dirs_exist_ok=True)
    make_user("later")
    call_command("restore", tmp_path / "a.zip", replace=True, database_only=True)
    assert all_rows() == before
    assert current_library().paraphrases("big")
