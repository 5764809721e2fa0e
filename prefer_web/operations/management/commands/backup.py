from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandParser

from prefer_web.cli import PreferCommand
from prefer_web.operations.backups import write_backup
from prefer_web.runtime.occupancy import sharing_the_data


class Command(PreferCommand):
    help = "Writes the database, the library and the secret key to one zip. Prefer can stay up."
    # A database that is not there must not be made.
    uses_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--database-only", action="store_true", help="leave the library out")

    def handle(self, *args: Any, file: Path, database_only: bool, **options: Any) -> None:
        with sharing_the_data():
            contents = write_backup(file, with_library=not database_only)
        self.stdout.write(f"Wrote {file} from {settings.DATA_DIR} ({contents}).")
        self.stdout.write("It holds everyone's essays, so keep it private.")
