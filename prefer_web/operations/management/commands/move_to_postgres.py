from typing import Any

from django.conf import settings
from django.db import connection

from paraphrase_engine.errors import InputError
from prefer_web.accounts.models import User
from prefer_web.cli import PreferCommand, prepare_database
from prefer_web.operations.backups import scratch_folder
from prefer_web.operations.databases import copy_sqlite, load_snapshot
from prefer_web.runtime.occupancy import alone_with_the_data


class Command(PreferCommand):
    help = "Copies the data folder's SQLite database into the empty one at DATABASE_URL."
    uses_database = False

    def handle(self, *args: Any, **options: Any) -> None:
        if connection.vendor != "postgresql":
            raise InputError("Set DATABASE_URL to the PostgreSQL database first.")
        if not settings.SQLITE_FILE.is_file():
            raise InputError(f"There is no {settings.SQLITE_FILE}. Check PREFER_DATA_DIR.")
        prepare_database()
        if User.objects.exists():
            raise InputError("The PostgreSQL database already has users. Use an empty one.")
        # A server that is still up would take work that never reaches PostgreSQL.
        with alone_with_the_data(), scratch_folder(settings.DATA_DIR) as scratch:
            copy_sqlite(settings.SQLITE_FILE, scratch / "copy")
            rows = load_snapshot(scratch / "copy")
        self.stdout.write(f"Copied {rows:,} rows. {settings.SQLITE_FILE} is unchanged.")
