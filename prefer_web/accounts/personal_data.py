"""Everything stored about one person: a copy for them, or its deletion."""

from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from paraphrase_engine.errors import InputError
from prefer_web.accounts import hooks
from prefer_web.accounts.models import Role, User

FORMAT = 1


def collect(user: User) -> dict[str, Any]:
    account = ("username", "name", "role", "first_language", "joined_at", "last_login")
    tables = (table for tables_of in hooks.personal_tables for table in tables_of(user).items())
    return {
        "format": FORMAT,
        "account": {field: getattr(user, field) for field in account},
        **{name: list(rows) for name, rows in tables},
    }


@transaction.atomic
def delete_account(user: User) -> None:
    if user.is_admin and len(User.objects.select_for_update().filter(role=Role.ADMIN)) == 1:
        raise InputError(_("This is the only admin. Invite another admin first."))
    for prepare in hooks.before_deletion:
        prepare(user)
    user.delete()
