"""One person's classes, for their data download and the deletion of their account."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from paraphrase_engine.errors import InputError
from prefer_web.accounts.models import User


def tables(user: User) -> dict[str, Iterable[object]]:
    return {
        "classes": user.memberships.values(
            "classroom__name", "roster_name", "number", "email", "group", "joined_at"
        ),
        "former_classes": user.former_memberships.values(
            "class_name", "roster_name", "number", "email", "group"
        ),
        "classes_taught": user.taught_classes.values("name", "first_language", "protected_terms"),
    }


def require_no_classes(user: User) -> None:
    if user.led_classes.exists():
        raise InputError(
            _("This account has classes. First delete them, or have an admin hand them over.")
        )
