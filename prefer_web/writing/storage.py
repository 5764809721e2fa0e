"""How much one person may store.

Counting every row would be too slow for each save, so a tally adds up what is claimed. Deletions
are not taken off it, which leaves it too high at worst: near the limit, the rows are counted again.
"""

import json
from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum
from typing import Any

from django.conf import settings
from django.db import models
from django.db.models import Count, Expression, F, Func, Sum
from django.utils import timezone
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from paraphrase_engine.errors import InputError
from prefer_web.writing.models import Essay, HandIn, Lookup, Tally, Version

# What a row costs beside its text, so that empty ones count too.
ROW_BYTES = 200
NEARLY_FULL = 0.9
RECOUNT_AFTER = timedelta(minutes=10)


class Level(StrEnum):
    ROOMY = "roomy"
    NEARLY_FULL = "nearly-full"
    FULL = "full"


class StorageFull(InputError):
    def __init__(self) -> None:
        message = _("Your storage is full ({limit:,} MB). To make room, open Storage under Essays.")
        super().__init__(message.format(limit=settings.STORAGE_MB))


class _Bytes(Func):
    template = "octet_length(CAST(%(expressions)s AS text))"
    output_field = models.BigIntegerField()

    def as_sqlite(self, compiler: Any, connection: Any, **extra: Any) -> Any:
        return self.as_sql(compiler, connection, template="length(CAST(%(expressions)s AS blob))")


@dataclass(frozen=True)
class Shelf:
    """A table that counts: the path from a row to its owner, and the fields that can be large."""

    name: str | Promise
    owner: str
    fields: tuple[str, ...]

    @property
    def total(self) -> Expression:
        return sum((Sum(_Bytes(name), default=0) for name in self.fields), Count("pk") * ROW_BYTES)


# Apps above add their own.
shelves: dict[type[models.Model], Shelf] = {
    Essay: Shelf(_("Essays"), "owner", ("title", "text", "accepted")),
    Version: Shelf(_("Earlier versions"), "essay__owner", ("title", "text", "accepted")),
    Lookup: Shelf(_("History"), "user", ("phrase", "key", "sentence", "offers")),
    HandIn: Shelf(_("Handed in"), "member__student", ("title", "text", "accepted")),
}


def limit() -> int:
    return settings.STORAGE_MB * 1024**2


def size_of(row: models.Model) -> int:
    values = (getattr(row, name) for name in shelves[type(row)].fields)
    written = (value if isinstance(value, str) else json.dumps(value) for value in values)
    return ROW_BYTES + sum(len(text.encode()) for text in written)


def count(user_id: int) -> dict[Shelf, int]:
    """Reads all of the person's rows, and sets their tally right."""
    sizes = {
        shelf: model._default_manager.filter(**{shelf.owner: user_id}).aggregate(size=shelf.total)[
            "size"
        ]
        for model, shelf in shelves.items()
    }
    counted = {"used": sum(sizes.values()), "counted_at": timezone.now()}
    Tally.objects.update_or_create(user_id=user_id, defaults=counted)
    return sizes


def _used(user_id: int, more: int = 0) -> int:
    tally = Tally.objects.filter(user_id=user_id).first()
    if tally is None or (
        tally.used + more >= NEARLY_FULL * limit()
        and timezone.now() - tally.counted_at > RECOUNT_AFTER
    ):
        return sum(count(user_id).values())
    return tally.used


def level(user_id: int) -> Level:
    return Level.ROOMY if _used(user_id) < NEARLY_FULL * limit() else Level.NEARLY_FULL


def take(user_id: int, size: int) -> bool:
    """Count `size` more bytes if they fit. Fewer always do."""
    tally = Tally.objects.filter(user_id=user_id)
    if size <= 0:
        tally.update(used=F("used") + size)
        return True
    fitting = tally.filter(used__lte=limit() - size)
    if fitting.update(used=F("used") + size):
        return True
    _used(user_id, size)
    return bool(fitting.update(used=F("used") + size))


def claim(user_id: int, size: int) -> None:
    if not take(user_id, size):
        raise StorageFull


def store(user_id: int, row: models.Model) -> None:
    """Save a new row if it fits."""
    claim(user_id, size_of(row))
    row.save()


def freed(user_id: int) -> None:
    """After the person has deleted something: the room is theirs at once."""
    Tally.objects.filter(user_id=user_id).update(counted_at=timezone.now() - 2 * RECOUNT_AFTER)
