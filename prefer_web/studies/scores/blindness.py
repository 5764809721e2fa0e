"""Keeping a rater blind when they are also the teacher, who has the results and the export.

Nobody who has something left to score sees either, and nobody who has seen one scores again.
"""

from django.db import transaction
from django.utils.translation import gettext as _

from paraphrase_engine.errors import InputError
from prefer_web.accounts.models import User
from prefer_web.studies.locks import hold
from prefer_web.studies.models import Panel
from prefer_web.studies.scores.progress import progress_of


def is_unblinded(panel: Panel, user: User) -> bool:
    return panel.unblinded.filter(pk=user.pk).exists()


def reveal_refusal(panel: Panel, user: User) -> str | None:
    left = sum(n for rater, n in progress_of(panel).awaited.items() if rater.user_id == user.pk)
    if not left or is_unblinded(panel, user):
        return None
    return _(
        "%(name)s is a rater, and has %(left)d more to score. Until that is done, the results, "
        "exports and other raters’ scores stay hidden, so that the rating is blind."
    ) % {"name": user, "left": left}


@transaction.atomic
def reveal(panel: Panel, user: User, *, with_key: bool = False) -> None:
    """Call it before showing figures that scores move, or a file `with_key` to the arms or methods.

    A rater who could change a score and watch which arm's mean moves would have the key too.
    """
    hold(panel)
    if refusal := reveal_refusal(panel, user):
        raise InputError(refusal)
    panel.raters.filter(user=user, retired=False, final=False).update(final=True)
    if with_key:
        panel.unblinded.add(user)


def score_refusal(panel: Panel, user: User, *, settles: bool = False) -> str | None:
    if is_unblinded(panel, user):
        return (
            _(
                "%s has downloaded an export, which shows what a rater must not know, and can no "
                "longer score or settle anything here."
            )
            % user
        )
    if not settles and panel.raters.filter(user=user, final=True).exists():
        return _("You have seen the results or other raters’ scores, so your own are final.")
    return None


def check_may_score(panel: Panel, user: User, *, settles: bool = False) -> None:
    """Call it in the transaction that stores the score."""
    hold(panel)
    if not settles and not panel.raters.filter(user=user, retired=False).exists():
        raise InputError(_("You are no longer one of the raters."))
    if refusal := score_refusal(panel, user, settles=settles):
        raise InputError(refusal)
