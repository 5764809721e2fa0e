"""The backbone reads the phrasebook's sentences, one a turn, when no check is waiting for it."""

from dataclasses import asdict
from typing import TYPE_CHECKING

from django.db.models import QuerySet

from prefer_web.accounts.models import User
from prefer_web.checks import lanes
from prefer_web.checks.models import Pass
from prefer_web.classes.policy import protected_terms
from prefer_web.library.access import current_library
from prefer_web.practice.models import SavedPhrase

if TYPE_CHECKING:
    from paraphrase_engine.corrections.corrector import Corrector

# A rewrite may be waiting for the turn to end.
MOST_CHARACTERS = 300


def _unread() -> QuerySet[SavedPhrase]:
    # One that has no exercise yet is of a student who is not practising.
    return SavedPhrase.objects.filter(unread=True, exercise__isnull=False).exclude(sentence="")


def ask_for(user: User) -> None:
    if _unread().filter(user=user).exists():
        lanes.wake(Pass.FULL)


def read_next(corrector: "Corrector") -> bool:
    """Returns whether there was a sentence to read."""
    if (saved := _unread().select_related("user").first()) is None:
        return False
    unchanged = SavedPhrase.objects.filter(pk=saved.pk, sentence=saved.sentence)
    # Marked first, so that a sentence that brings its worker down is not tried again.
    unchanged.update(unread=False)
    if len(saved.sentence) > MOST_CHARACTERS:
        return True
    terms = protected_terms(saved.user)
    found = corrector.check_text(saved.sentence, current_library(), protected=terms)
    unchanged.update(corrections=[asdict(each) for each in found], prepared_for="")
    return True
