from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction

# Any number that no other advisory lock in the database uses.
_ACCOUNTS = 1


@contextmanager
def accounts_locked() -> Iterator[None]:
    """A transaction in which nobody else makes, enrols, hands over or deletes an account.

    A free username, or the lack of an admin, has no row to lock. SQLite has one writer anyway.
    """
    with transaction.atomic():
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_ACCOUNTS])
        yield
