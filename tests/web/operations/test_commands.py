"""Backups and restores as an admin runs them, each in a process of its own."""

import socket
import subprocess
import zipfile
from pathlib import Path

import pytest
from django.db import connection

from benchmarks.services import free_port, wait_until
from tests.support.commands import COMMAND, installation, prefer
from tests.support.workers import process_environment

BACKUP = Path(__file__).parents[2] / "releases/4bd4e20/backup.zip"


def one_line(result):
    assert (result.returncode, result.stderr.count("\n")) == (1, 1), result.stderr
    return result.stderr


def test_a_wrong_data_folder_makes_no_backup(tmp_path):
    result = prefer(installation(tmp_path / "wrong"), "backup", tmp_path / "a.zip")
    assert "PREFER_DATA_DIR" in one_line(result)
    assert not (tmp_path / "a.zip").exists()
    assert not (tmp_path / "wrong/prefer.sqlite3").exists()


@pytest.mark.parametrize("start", [0, 40_000])
def test_a_damaged_database_is_not_saved_but_is_replaced_and_kept(tmp_path, start):
    if connection.vendor != "sqlite":
        pytest.skip("SQLite only")
    with zipfile.ZipFile(BACKUP.with_name("data.zip")) as archive:
        archive.extractall(tmp_path)
    whole, here = (tmp_path / "prefer.sqlite3").read_bytes(), installation(tmp_path)
    damaged = whole[:start] + b"\xff" * 50_000 + whole[start + 50_000 :]
    (tmp_path / "prefer.sqlite3").write_bytes(damaged)

    assert "database" in one_line(prefer(here, "backup", tmp_path / "a.zip"))
    assert prefer(here, "restore", BACKUP, "--replace").returncode == 0
    [kept] = tmp_path.glob("before-restore-*/prefer.sqlite3")
    assert kept.read_bytes() == damaged
    assert "library sources: 2" in prefer(here, "backup", tmp_path / "a.zip").stdout


def test_no_restore_while_a_web_process_serves(tmp_path, transactional_db, student):
    port, served = free_port(), process_environment(PREFER_DATA_DIR=str(tmp_path / "web"))
    # On PostgreSQL, a web process needs no share in the data folder.
    folder = tmp_path / ("web" if connection.vendor == "sqlite" else "other")

    def listening():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with subprocess.Popen([*COMMAND, "web", f"--port={port}"], env=served) as web:
        try:
            wait_until(listening)
            here = served | {"PREFER_DATA_DIR": str(folder)}
            assert "is running" in one_line(prefer(here, "restore", BACKUP, "--replace"))
        finally:
            web.kill()
    student.refresh_from_db()
