"""A backup is one zip: the database as a SQLite file, the library, and the secret key."""

import json
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from paraphrase_engine.errors import InputError
from prefer_web.library.access import library_store
from prefer_web.operations.databases import load_snapshot, write_snapshot
from prefer_web.operations.models import Worker

BACKUP_FORMAT = 1
_ABOUT = "prefer-backup.json"
_DATABASE = "database.sqlite3"


@contextmanager
def scratch_folder(beside: Path) -> Iterator[Path]:
    """Private, and on the same disk, so that a finished file moves into place in one step."""
    try:
        with tempfile.TemporaryDirectory(prefix=".prefer-", dir=beside) as folder:
            yield Path(folder)
    except OSError as error:
        raise InputError(f"Cannot write in {beside}: {error.strerror}.") from error


def require_stopped() -> None:
    if Worker.objects.alive().exists():
        raise InputError("Prefer is running on this database. Stop it, wait 30 seconds, and retry.")


def write_backup(target: Path) -> None:
    if target.exists():
        raise InputError(f"{target} already exists. Choose another name.")
    store = library_store()
    with scratch_folder(target.parent) as scratch:
        draft = scratch / "backup.zip"
        draft.touch(mode=0o600)
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr(_ABOUT, json.dumps({"format": BACKUP_FORMAT}))
            archive.writestr("secret_key", settings.SECRET_KEY)
            # Held throughout, so that each version which a study has pinned is in the backup.
            with store.lock("manifest"):
                write_snapshot(scratch / _DATABASE)
                for file in [*store.root.glob("manifest.json"), *store.root.glob("sources/*/*")]:
                    archive.write(file, "library" / file.relative_to(store.root))
            archive.write(scratch / _DATABASE, _DATABASE)
        draft.replace(target)


def restore_backup(source: Path) -> Path:
    """Returns the folder in which the replaced database, library and key are kept."""
    require_stopped()
    with scratch_folder(settings.DATA_DIR) as scratch:
        _unpack(source, scratch)
        replaced = scratch / "replaced"
        replaced.mkdir()
        write_snapshot(replaced / "prefer.sqlite3")
        kept = replaced.rename(
            settings.DATA_DIR / f"before-restore-{timezone.now():%Y%m%d-%H%M%S.%f}"
        )
        load_snapshot(scratch / _DATABASE)
        (scratch / "secret_key").chmod(0o600)
        for name, live in [
            ("library", settings.LIBRARY_DIR),
            ("secret_key", settings.DATA_DIR / "secret_key"),
        ]:
            if live.exists():
                shutil.move(live, kept / name)
            if (scratch / name).exists():
                shutil.move(scratch / name, live)
    return kept


def _unpack(source: Path, folder: Path) -> None:
    if not source.is_file():
        raise InputError(f"There is no file {source}.")
    try:
        with zipfile.ZipFile(source) as archive:
            if json.loads(archive.read(_ABOUT))["format"] > BACKUP_FORMAT:
                raise InputError(f"{source} comes from a newer release of Prefer. Upgrade first.")
            if sum(each.file_size for each in archive.infolist()) > shutil.disk_usage(folder).free:
                raise InputError(f"The disk has too little room to unpack {source}.")
            for required in (_DATABASE, "secret_key"):
                archive.getinfo(required)
            archive.extractall(folder)
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError) as error:
        raise InputError(f"{source} is damaged, or is not a backup of Prefer.") from error
