"""Everything stored about one person: a copy for them, or its deletion."""

from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from paraphrase_engine.errors import InputError
from prefer_web.accounts.models import HandIn, Role, User
from prefer_web.studies import own_data
from prefer_web.writing.models import Version

FORMAT = 1


def collect(user: User) -> dict[str, Any]:
    account = ("username", "name", "role", "first_language", "joined_at", "last_login")
    versions = Version.objects.filter(essay__owner=user)
    hand_ins = HandIn.objects.filter(member__student=user)
    tables = {
        "essays": user.essays.values("id", "title", "text", "created_at", "updated_at"),
        "earlier_versions": versions.values("essay_id", "text", "written_at"),
        "lookups": user.lookups.values(),
        "rewrites": user.rewrites.values("sentence", "versions", "applied_rank", "created_at"),
        "phrasebook": user.phrasebook.values(),
        "classes": user.memberships.values(
            "classroom__name", "roster_name", "number", "email", "group", "joined_at"
        ),
        "handed_in": hand_ins.values(
            "member__classroom__name", "title", "text", "accepted", "handed_in_at"
        ),
        "classes_taught": user.taught_classes.values("name", "first_language", "protected_terms"),
        **own_data.tables(user),
    }
    return {
        "format": FORMAT,
        "account": {field: getattr(user, field) for field in account},
        **{name: list(rows) for name, rows in tables.items()},
    }


@transaction.atomic
def delete_account(user: User) -> None:
    if user.taught_classes.exists():
        raise InputError(_("This account has classes. They must be deleted first."))
    if user.is_admin and len(User.objects.select_for_update().filter(role=Role.ADMIN)) == 1:
        raise InputError(_("This is the only admin. Invite another admin first."))
    own_data.leave_all_studies(user)
    user.delete()
