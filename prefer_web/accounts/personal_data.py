"""Everything stored about one person: a copy for them, or its deletion."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice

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
_ROWS_AT_ONCE = 50


def _tables(user: User) -> Mapping[str, Iterable[object]]:
    return {"password_resets": user.password_resets.values("made_by", "made_at")}


def as_json(user: User) -> Iterator[str]:
    """One JSON object, in pieces: a year's earlier versions would not fit in memory."""
    # With `indent`, Python would use its slow encoder. Each row gets a line instead.
    encode = DjangoJSONEncoder(ensure_ascii=False).encode
    account = {field: getattr(user, field) for field in _ACCOUNT}
    yield f'{{\n "format": {FORMAT},\n "account": {encode(account)}'
    for tables_of in [_tables, *hooks.personal_tables]:
        for name, table in tables_of(user).items():
            yield f",\n {encode(name)}: ["
            rows = iter(table.iterator(_ROWS_AT_ONCE) if isinstance(table, QuerySet) else table)
            separator = "\n  "
            while batch := list(islice(rows, _ROWS_AT_ONCE)):
                yield separator + ",\n  ".join(map(encode, batch))
                separator = ",\n  "
            yield "]"
    yield "\n}\n"


@accounts_locked()
def delete_account(user: User) -> None:
    if user.is_admin and not User.objects.filter(role=Role.ADMIN).exclude(pk=user.pk).exists():
        raise InputError(_("This is the only admin. Invite another admin first."))
    for prepare in hooks.before_deletion:
        prepare(user)
    user.delete()
