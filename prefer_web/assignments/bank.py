"""A teacher's reusable comments."""

from django.db import transaction
from django.utils.translation import gettext as _

from paraphrase_engine.errors import InputError
from prefer_web.accounts.models import User
from prefer_web.assignments.models import SavedComment
from prefer_web.writing import storage

MOST_SAVED = 200


@transaction.atomic
def add(teacher: User, text: str) -> None:
    User.objects.select_for_update(no_key=True).get(pk=teacher.pk)
    saved = teacher.saved_comments
    if saved.filter(text=text).exists():
        return
    if saved.count() >= MOST_SAVED:
        raise InputError(_("Your bank holds %d comments. Delete one first.") % MOST_SAVED)
    storage.store(teacher.pk, SavedComment(teacher=teacher, text=text))
