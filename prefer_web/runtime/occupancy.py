"""Who has the data open. Commands and servers share it, and a restore needs it alone."""

import fcntl
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from django.conf import settings
from django.db import connection

from paraphrase_engine.errors import InputError

# The name under which Prefer's processes connect to PostgreSQL.
APPLICATION_NAME = "prefer"
RUNNING = "Prefer is running on this data. Stop `serve`, `web` and every worker, then try again."


@contextmanager
def _locked(mode: int, refusal: str) -> Iterator[None]:
    # The system lets go of the lock however the process ends.
    with (settings.DATA_DIR / "data.lock").open("a+") as file:
        try:
            fcntl.flock(file, mode | fcntl.LOCK_NB)
        except BlockingIOError:
            raise InputError(refusal) from None
        yield


def sharing_the_data() -> AbstractContextManager[None]:
    return _locked(fcntl.LOCK_SH, "A backup is being restored. Try again when that has finished.")


def alone_with_the_data() -> AbstractContextManager[None]:
    return _locked(fcntl.LOCK_EX, RUNNING)


def connected_elsewhere() -> bool:
    """Whether another process of Prefer, which may have another data folder, uses the database."""
    if connection.vendor != "postgresql":
        return False
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity WHERE datname = current_database()"
            " AND application_name = %s AND pid <> pg_backend_pid()",
            [APPLICATION_NAME],
        )
        return cursor.fetchone() is not None
