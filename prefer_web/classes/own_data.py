"""One person's classes, for their data download and the deletion of their account."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from paraphrase_engine.errors import InputError
from prefer_web.accounts.models import User
from prefer_web.classes.models import ListedPhrase
from prefer_web.classes.staff import remove_teacher


def tables(user: User) -> dict[str, Iterable[object]]:
    return {
        "classes": user.memberships.values(
            "classroom__name", "roster_name", "number", "email", "group", "joined_at"
        ),
        "former_classes": user.former_memberships.values(
            "class_name", "roster_name", "number", "email", "group"
        ),
        "classes_taught": user.taught_classes.values("name", "first_language", "protected_terms"),
        "class_phrase_lists": ListedPhrase.objects.filter(classroom__teachers=user).values(
            "classroom__name", "phrase", "paraphrase", "weight"
        ),
    }


def leave_classes(user: User) -> None:
    """A class that has other teachers goes on with them."""
    for classroom in user.taught_classes.all():
        remove_teacher(classroom, user, even_the_last=True)
    if user.led_classes.exists():
        raise InputError(
            _("This account has classes. First delete them, or have an admin hand them over.")
        )
