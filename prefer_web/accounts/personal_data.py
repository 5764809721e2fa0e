"""Everything stored about one person: a copy for them, or its deletion."""

from collections.abc import Iterator
from itertools import islice

from django.core.serializers.json import DjangoJSONEncoder
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from paraphrase_engine.errors import InputError
from prefer_web.accounts import hooks
from prefer_web.accounts.models import Role, User

FORMAT = 1
_ACCOUNT = ("username", "name", "role", "first_language", "joined_at", "last_login")
# A row can hold a whole essay.
_ROWS_AT_ONCE = 50


def as_json(user: User) -> Iterator[str]:
    """One JSON object, in pieces: a year's earlier versions would not fit in memory."""
    # With `indent`, Python would use its slow encoder. Each row gets a line instead.
    encode = DjangoJSONEncoder(ensure_ascii=False).encode
    account = {field: getattr(user, field) for field in _ACCOUNT}
    yield f'{{\n "format": {FORMAT},\n "account": {encode(account)}'
    for tables_of in hooks.personal_tables:
        for name, table in tables_of(user).items():
            yield f",\n {encode(name)}: ["
            rows = iter(table.iterator(_ROWS_AT_ONCE) if isinstance(table, QuerySet) else table)
            separator = "\n  "
            while batch := list(islice(rows, _ROWS_AT_ONCE)):
                yield separator + ",\n  ".join(map(encode, batch))
                separator = ",\n  "
            yield "]"
    yield "\n}\n"


@transaction.atomic
def delete_account(user: User) -> None:
    if user.is_admin and len(User.objects.select_for_update().filter(role=Role.ADMIN)) == 1:
        raise InputError(_("This is the only admin. Invite another admin first."))
    for prepare in hooks.before_deletion:
        prepare(user)
    user.delete()
