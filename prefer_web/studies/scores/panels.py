"""Who rates."""

from django.db import transaction
from django.db.models import Max
from django.utils.translation import gettext as _

from paraphrase_engine.errors import InputError
from prefer_web.accounts.models import Role, User
from prefer_web.accounts.passwords import Slip, create_accounts
from prefer_web.studies.locks import hold
from prefer_web.studies.models import Panel, Rater
from prefer_web.studies.scores.blindness import is_unblinded

MAX_RATERS = 10


@transaction.atomic
def seat(panel: Panel, user: User) -> Rater:
    hold(panel)
    if is_unblinded(panel, user):
        raise InputError(_("%s has downloaded an export, and so cannot be a blind rater.") % user)
    if hasattr(panel, "study") and panel.study.members.filter(student=user).exists():
        raise InputError(_("%s is a student in this study’s class, and so cannot rate it.") % user)
    if panel.raters.filter(retired=False).exclude(user=user).count() >= MAX_RATERS:
        raise InputError(_("There can be up to %d raters.") % MAX_RATERS)
    number = (panel.raters.aggregate(last=Max("number"))["last"] or 0) + 1
    return panel.raters.update_or_create(
        user=user, defaults={"retired": False}, create_defaults={"number": number}
    )[0]


@transaction.atomic
def seat_new_rater(panel: Panel, name: str) -> Slip:
    user = User(username=name, name=name, role=Role.RATER, created_by_id=panel.owner_id)
    (slip,) = create_accounts([user])
    seat(panel, user)
    return slip


@transaction.atomic
def retire(rater: Rater) -> None:
    """Their scores stop counting, but stay in the export, so that nothing is quietly dropped."""
    hold(rater.panel)
    if rater.ratings.exists() or rater.verdicts.exists():
        Rater.objects.filter(pk=rater.pk).update(retired=True)
    else:
        rater.delete()


def check_may_reset(teacher: User, user: User) -> None:
    """Beside the rule for every account: the rater must read no other teacher's students."""
    if not teacher.is_admin and user.seats.exclude(panel__owner=teacher).exists():
        raise InputError(_("Only an admin can reset this person’s password."))
