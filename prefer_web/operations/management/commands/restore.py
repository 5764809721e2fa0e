from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandParser

from prefer_web.cli import PreferCommand
from prefer_web.operations.restoration import restore_backup


class Command(PreferCommand):
    help = "Restores a backup from either kind of database. Stop Prefer first."
    # It may be damaged.
    uses_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--replace", action="store_true", help="replace the data that is here")
        parser.add_argument(
            "--database-only", action="store_true", help="keep the library that is here"
        )

    def handle(
        self, *args: Any, file: Path, replace: bool, database_only: bool, **options: Any
    ) -> None:
        kept = restore_backup(file, replace=replace, with_library=not database_only)
        self.stdout.write(f"Restored {file} into {settings.DATA_DIR}.")
        self.stdout.write(f"What it replaced is kept in {kept}.")
