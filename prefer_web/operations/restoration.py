"""Putting a backup in place. Nothing changes until it is known to be whole."""

import shutil
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.db import DatabaseError, connection
from django.utils import timezone

from paraphrase_engine.errors import InputError
from paraphrase_engine.library.store import Store
from prefer_web.accounts.models import User
from prefer_web.cli import prepare_database
from prefer_web.operations.backups import DATABASE, library_fault, scratch_folder, unpack
from prefer_web.operations.databases import (
    accounts_in,
    load_snapshot,
    upgrade_snapshot,
    write_snapshot,
)
from prefer_web.operations.models import Worker
from prefer_web.runtime.occupancy import RUNNING, alone_with_the_data, connected_elsewhere


def restore_backup(source: Path, *, replace: bool, with_library: bool) -> Path:
    """Returns the folder in which the replaced database, library and key are kept."""
    with alone_with_the_data(), scratch_folder(settings.DATA_DIR) as scratch:
        if connected_elsewhere():
            raise InputError(RUNNING)
        damaged = _live_database_is_damaged()
        if not damaged and Worker.objects.alive().exists():
            raise InputError("Prefer was running just now. Stop it, wait 30 seconds, and retry.")
        in_use = damaged or User.objects.exists()
        if in_use and not replace:
            state = "is damaged" if damaged else "already has users"
            raise InputError(f"This database {state}. Add --replace to replace its data.")

        unpack(source, scratch)
        if not accounts_in(scratch / DATABASE, f"The database in {source}") and in_use:
            raise InputError(f"{source} has no accounts: it was made from an empty database.")
        upgrade_snapshot(scratch / DATABASE)
        if with_library and (fault := library_fault(Store(scratch / "library"))):
            raise InputError(f"{source} has {fault}. --database-only keeps the library here.")

        kept = settings.DATA_DIR / f"before-restore-{timezone.now():%Y%m%d-%H%M%S.%f}"
        kept.mkdir(mode=0o700)
        if damaged:
            _start_a_new_database(kept)
        else:
            write_snapshot(kept / "prefer.sqlite3")
        load_snapshot(scratch / DATABASE)
        (scratch / "secret_key").chmod(0o600)
        _swap(scratch / "secret_key", settings.DATA_DIR / "secret_key", kept)
        if with_library:
            _swap(scratch / "library", settings.LIBRARY_DIR, kept)
    return kept


def _live_database_is_damaged() -> bool:
    """Brings a sound one up to date. Only SQLite's file is ours to set aside and make again."""
    try:
        if connection.vendor == "sqlite":
            with connection.cursor() as cursor:
                if cursor.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
                    return True
        prepare_database()
        for model in apps.get_models():
            model._base_manager.first()
    except DatabaseError as error:
        if connection.vendor == "sqlite":
            return True
        raise InputError(
            f"The database is damaged ({str(error).splitlines()[0]}). "
            "Create an empty one, put it in DATABASE_URL, and restore into that."
        ) from error
    return False


def _start_a_new_database(kept: Path) -> None:
    connection.close()
    for ending in ("", "-wal", "-shm", "-journal"):
        if (file := Path(f"{connection.settings_dict['NAME']}{ending}")).exists():
            shutil.move(file, kept)
    prepare_database()


def _swap(new: Path, live: Path, kept: Path) -> None:
    if live.exists():
        shutil.move(live, kept / new.name)
    shutil.move(new, live)
