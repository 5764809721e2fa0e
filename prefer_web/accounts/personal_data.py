"""Everything stored about one person: a copy for them, or its deletion."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial

import orjson
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from paraphrase_engine.errors import InputError
from prefer_web.accounts import hooks
from prefer_web.accounts.locks import accounts_locked
from prefer_web.accounts.models import Role, User

FORMAT = 1
_ACCOUNT = ("username", "name", "role", "first_language", "joined_at", "last_login")
# A row can hold a whole essay.
_ROWS_AT_ONCE = 10
_PIECE_BYTES = 2**16
# Times are written as Django writes them.
_encode = partial(
    orjson.dumps,
    default=DjangoJSONEncoder().default,
    option=orjson.OPT_INDENT_2 | orjson.OPT_PASSTHROUGH_DATETIME,
)


def _tables(user: User) -> Mapping[str, Iterable[object]]:
    return {"password_resets": user.password_resets.values("made_by", "made_at")}


def has_any(user: User) -> bool:
    """Whether anything is stored beyond the account itself."""
    tables = (table for tables_of in hooks.personal_tables for table in tables_of(user).values())
    return any(
        table.exists() if isinstance(table, QuerySet) else any(True for _row in table)
        for table in tables
    )


def as_json(user: User) -> Iterator[bytes]:
    """One JSON object, in pieces: a year's earlier versions would not fit in memory."""
    waiting, size = [], 0
    for part in _parts(user):
        waiting.append(part)
        size += len(part)
        if size >= _PIECE_BYTES:
            yield b"".join(waiting)
            waiting, size = [], 0
    yield b"".join(waiting)


def _parts(user: User) -> Iterator[bytes]:
    account = {field: getattr(user, field) for field in _ACCOUNT}
    yield b'{\n"format": %d,\n"account": %s' % (FORMAT, _encode(account))
    for tables_of in [_tables, *hooks.personal_tables]:
        for name, table in tables_of(user).items():
            yield b",\n%s: [" % _encode(name)
            rows = table.iterator(_ROWS_AT_ONCE) if isinstance(table, QuerySet) else table
            for position, row in enumerate(rows):
                yield (b",\n" if position else b"\n") + _encode(row)
            yield b"]"
    yield b"\n}\n"


@accounts_locked()
def delete_account(user: User) -> None:
    if user.is_admin and not User.objects.filter(role=Role.ADMIN).exclude(pk=user.pk).exists():
        raise InputError(_("This is the only admin. Invite another admin first."))
    for prepare in hooks.before_deletion:
        prepare(user)
    user.delete()
