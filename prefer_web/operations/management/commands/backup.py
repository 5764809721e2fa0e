from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from prefer_web.cli import PreferCommand
from prefer_web.operations.backups import write_backup


class Command(PreferCommand):
    help = "Writes the database, the library and the secret key to one zip. Prefer can stay up."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        write_backup(file)
        self.stdout.write(f"Wrote {file}. It holds everyone's essays, so keep it private.")
