"""Who rates."""

from django.db import transaction
from django.db.models import Count, Max
from django.utils.translation import gettext as _

from paraphrase_engine.errors import InputError
from prefer_web.accounts.models import Role, User
from prefer_web.accounts.passwords import Slip, create_accounts
from prefer_web.studies.models import Panel, Rater

MIN_RATERS = 2
MAX_RATERS = 10


@transaction.atomic
def seat(panel: Panel, user: User) -> Rater:
    Panel.objects.select_for_update(no_key=True).get(pk=panel.pk)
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


def retire(rater: Rater) -> None:
    """Their scores stop counting, but stay in the export, so that nothing is quietly dropped."""
    if rater.ratings.exists() or rater.verdicts.exists():
        rater.retired = True
        rater.save(update_fields=["retired"])
    else:
        rater.delete()


def check_may_reset(teacher: User, user: User) -> None:
    """Only for a rater whom they made, and who reads no other teacher's students."""
    own = user.role == Role.RATER and user.created_by_id == teacher.pk
    if not own or user.seats.exclude(panel__owner=teacher).exists():
        raise InputError(_("Only an admin can reset this person’s password."))


def with_progress(panel: Panel, counted: str) -> list[Rater]:
    """Every seat, with `done`: how many of the related `counted` it has."""
    return list(
        panel.raters.select_related("user").annotate(done=Count(counted)).order_by("number")
    )
