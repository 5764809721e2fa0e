"""A backup is one zip: the database as a SQLite file, the library, and the secret key."""

import json
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from django.conf import settings
from django.db import connection

from paraphrase_engine.errors import InputError
from paraphrase_engine.library.store import Store
from prefer_web.library.access import library_store
from prefer_web.operations.databases import accounts_in, has_tables, write_snapshot

BACKUP_FORMAT = 1
DATABASE = "database.sqlite3"
_ABOUT = "prefer-backup.json"


@dataclass(frozen=True)
class Contents:
    accounts: int
    sources: int

    def __str__(self) -> str:
        return f"accounts: {self.accounts:,}, library sources: {self.sources:,}"


@contextmanager
def scratch_folder(beside: Path) -> Iterator[Path]:
    """Private, and on the same disk, so that a finished file moves into place in one step."""
    try:
        with tempfile.TemporaryDirectory(prefix=".prefer-", dir=beside) as folder:
            yield Path(folder)
    except OSError as error:
        raise InputError(f"Cannot write in {beside}: {error.strerror}.") from error


def library_fault(store: Store) -> str:
    """Why this is not a whole library, or nothing if it is."""
    if not (store.root / "manifest.json").is_file():
        return "no library"
    try:
        sources = store.manifest().sources
    except (ValueError, TypeError, AttributeError):
        return "a library whose manifest is damaged"
    for name, entry in sources.items():
        try:
            for version in entry.versions:
                store.source(name, version)
        except InputError:
            return f"a library that lacks version {version} of the source {name}"
    return ""


def write_backup(target: Path, *, with_library: bool) -> Contents:
    if target.exists():
        raise InputError(f"{target} already exists. Choose another name.")
    if not has_tables():
        raise _nothing_here()
    store = library_store()
    with scratch_folder(target.parent) as scratch:
        draft = scratch / "backup.zip"
        draft.touch(mode=0o600)
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr(_ABOUT, json.dumps({"format": BACKUP_FORMAT}))
            archive.writestr("secret_key", settings.SECRET_KEY)
            # Held throughout, so that each version which a study has pinned is in the backup.
            with store.lock("manifest"):
                write_snapshot(scratch / DATABASE)
                if not (accounts := accounts_in(scratch / DATABASE, "The database")):
                    raise _nothing_here()
                sources = _add_library(archive, store) if with_library else 0
            archive.write(scratch / DATABASE, DATABASE)
        draft.replace(target)
    return Contents(accounts, sources)


def _add_library(archive: zipfile.ZipFile, store: Store) -> int:
    if fault := library_fault(store):
        raise InputError(
            f"{settings.DATA_DIR} has {fault}. Check PREFER_DATA_DIR, or add --database-only."
        )
    for file in [store.root / "manifest.json", *store.root.glob("sources/*/*")]:
        archive.write(file, "library" / file.relative_to(store.root))
    return len(store.manifest().sources)


def _nothing_here() -> InputError:
    return InputError(
        f"The database {connection.settings_dict['NAME']} has no accounts, so nothing was written. "
        "Run this with the server's PREFER_DATA_DIR and DATABASE_URL."
    )


def unpack(source: Path, folder: Path) -> None:
    if not source.is_file():
        raise InputError(f"There is no file {source}.")
    try:
        with zipfile.ZipFile(source) as archive:
            if json.loads(archive.read(_ABOUT))["format"] > BACKUP_FORMAT:
                raise InputError(f"{source} comes from a newer release of Prefer. Upgrade first.")
            if sum(each.file_size for each in archive.infolist()) > shutil.disk_usage(folder).free:
                raise InputError(f"The disk has too little room to unpack {source}.")
            for required in (DATABASE, "secret_key"):
                archive.getinfo(required)
            archive.extractall(folder)
    except PermissionError as error:
        raise InputError(f"Cannot read {source}: {error.strerror}.") from error
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError) as error:
        raise InputError(f"{source} is damaged, or is not a backup of Prefer.") from error
