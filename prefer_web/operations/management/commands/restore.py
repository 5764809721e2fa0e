from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from paraphrase_engine.errors import InputError
from prefer_web.accounts.models import User
from prefer_web.cli import PreferCommand
from prefer_web.operations.backups import restore_backup


class Command(PreferCommand):
    help = "Restores a backup from either kind of database. Stop Prefer first."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--replace", action="store_true", help="replace the data that is here")

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        if User.objects.exists() and not replace:
            raise InputError("This database already has users. Add --replace to replace its data.")
        kept = restore_backup(file)
        self.stdout.write(f"Restored {file}. What it replaced is kept in {kept}.")
