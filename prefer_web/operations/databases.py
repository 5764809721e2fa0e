"""Copying people's data between the database in use and a SQLite file.

That file is the one format for backups and moves. It carries its own migration history, so a later
release upgrades it just as it would a live database.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.contrib.sessions.models import Session
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections, transaction
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model

from paraphrase_engine.errors import InputError
from prefer_web.accounts.models import User
from prefer_web.cli import prepare_database
from prefer_web.core.models import Submission

_FILE = "file"
_BATCH = 500
_ABOUT_PROCESSES = ("prefer_web.core", "prefer_web.operations")


def copy_sqlite(source: Path, target: Path) -> None:
    """A consistent copy, even of a database that is being written to."""
    try:
        with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(target)) as copy:
            live.backup(copy)
    except sqlite3.DatabaseError as error:
        raise InputError(f"Cannot copy the database {source}: {error}.") from error


def has_tables() -> bool:
    """Whether Prefer has ever used the database. Asking makes no SQLite file."""
    if connection.vendor == "sqlite" and not Path(connection.settings_dict["NAME"]).is_file():
        return False
    return User._meta.db_table in connection.introspection.table_names()


def accounts_in(file: Path, called: str) -> int:
    """Refuses a snapshot that is damaged, or is not Prefer's."""
    try:
        with closing(sqlite3.connect(file)) as snapshot:
            [verdict] = snapshot.execute("PRAGMA integrity_check(1)").fetchone()
            if verdict != "ok":
                raise sqlite3.DatabaseError(" ".join(verdict.split()))
            return snapshot.execute(f"SELECT count(*) FROM {User._meta.db_table}").fetchone()[0]
    except sqlite3.DatabaseError as error:
        raise InputError(f"{called} is empty or damaged: {error}.") from error


def upgrade_snapshot(file: Path) -> None:
    """Also refuses one that lacks a table or a column."""
    with _upgraded(file):
        try:
            for model in filter(_is_peoples_data, apps.get_models()):
                model._base_manager.using(_FILE).first()
        except DatabaseError as error:
            raise InputError(f"The backup's database is damaged: {error}.") from error


def write_snapshot(file: Path) -> None:
    if connection.vendor == "sqlite":
        copy_sqlite(connection.settings_dict["NAME"], file)
        return
    # The rows are read through this release's models.
    prepare_database()
    with _upgraded(file), transaction.atomic():
        # Every table is then read as it was at one moment.
        connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        _replace_rows(source=DEFAULT_DB_ALIAS, target=_FILE)


def load_snapshot(file: Path) -> int:
    """Replace everything in the database, in one transaction. Returns the number of rows."""
    with _upgraded(file):
        return _replace_rows(source=_FILE, target=DEFAULT_DB_ALIAS)


@contextmanager
def _upgraded(file: Path) -> Iterator[None]:
    given = {DEFAULT_DB_ALIAS: {"ENGINE": "django.db.backends.sqlite3", "NAME": file}}
    connections[_FILE] = DatabaseWrapper(
        connections.configure_settings(given)[DEFAULT_DB_ALIAS], _FILE
    )
    try:
        executor = MigrationExecutor(connections[_FILE])
        loader = executor.loader
        if loader.applied_migrations.keys() - loader.disk_migrations.keys():
            raise InputError("This data comes from a newer release of Prefer. Upgrade first.")
        executor.migrate(loader.graph.leaf_nodes())
        yield
    finally:
        connections[_FILE].close()
        del connections[_FILE]


def _replace_rows(*, source: str, target: str) -> int:
    everything = apps.get_models(include_auto_created=True)
    models = [model for model in everything if _is_peoples_data(model)]
    emptied: list[type[Model]] = [*models, Session, Submission]
    database = connections[target]
    # Foreign keys are checked at the commit, so the order of the tables does not matter.
    with transaction.atomic(using=target), database.cursor() as cursor:
        for statement in database.ops.sql_flush(no_style(), [m._meta.db_table for m in emptied]):
            cursor.execute(statement)
        count = sum(_copy_table(model, source, target) for model in models)
        for statement in database.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
    return count


def _is_peoples_data(model: type[Model]) -> bool:
    name = model._meta.app_config.name
    return name.startswith("prefer_web.") and name not in _ABOUT_PROCESSES


def _copy_table(model: type[Model], source: str, target: str) -> int:
    """By plain INSERTs, because saving a model would renew its timestamps."""
    database, fields = connections[target], model._meta.concrete_fields
    quoted = database.ops.quote_name
    columns = ", ".join(quoted(str(field.column)) for field in fields)
    blanks = ", ".join(["%s"] * len(fields))
    insert = f"INSERT INTO {quoted(model._meta.db_table)} ({columns}) VALUES ({blanks})"
    stored = model._base_manager.using(source).values_list(*(field.attname for field in fields))
    rows = (
        [field.get_db_prep_save(value, database) for field, value in zip(fields, row, strict=True)]
        for row in stored.order_by("pk").iterator(_BATCH)
    )
    count = 0
    with database.cursor() as cursor:
        while batch := list(islice(rows, _BATCH)):
            cursor.executemany(insert, batch)
            count += len(batch)
    return count
