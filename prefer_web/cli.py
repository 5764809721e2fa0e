"""The `prefer` command, and the base of its subcommands."""

import os
import sys
from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import BaseCommand, CommandError, ManagementUtility, call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from paraphrase_engine.errors import InputError
from prefer_web.runtime.occupancy import APPLICATION_NAME, sharing_the_data
from prefer_web.runtime.supervisor import end_with_supervisor


class PreferCommand(BaseCommand):
    """Brings the database up to date, then runs `handle`."""

    # The checks import every view, which a command-line look-up should not wait for.
    requires_system_checks: list[str] = []
    uses_database = True

    def run_from_argv(self, argv: list[str]) -> None:
        # Django's version marks the parser so that a bad option prints the usage and exits with 2.
        options = vars(self.create_parser(argv[0], argv[1]).parse_args(argv[2:]))
        self.execute(*options.pop("args", ()), **options)

    def execute(self, *args: Any, **options: Any) -> str | None:
        if not self.uses_database:
            return super().execute(*args, **options)
        with sharing_the_data():
            prepare_database()
            return super().execute(*args, **options)


def prepare_database() -> None:
    with FileLock(settings.DATA_DIR / "migrate.lock"):
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, skip_checks=True)


def main() -> None:
    end_with_supervisor()
    # After each small product, numpy's idle threads would spin on the cores that the models need.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ["PGAPPNAME"] = APPLICATION_NAME
    try:
        ManagementUtility().execute()
    except (InputError, CommandError, ImproperlyConfigured) as mistake:
        sys.exit(str(mistake))
    except DatabaseError as error:
        sys.exit(f"The database cannot be used: {' '.join(str(error).split())}")
    except KeyboardInterrupt:
        print("Stopped. Run the command again to go on.", file=sys.stderr)
        sys.exit(130)
    except BrokenPipeError:
        # The reader left, as `head` does. Stop Python from flushing into the closed pipe.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
