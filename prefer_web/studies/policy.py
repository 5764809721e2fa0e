"""What a timed test or a treatment period forbids while it runs."""

from django.utils.translation import gettext as _

from prefer_web.accounts.models import User
from prefer_web.classes.models import Classroom
from prefer_web.studies.models import Attempt, Participant, Phase


def help_refusal(user: User) -> str | None:
    """Why the user gets no ordinary help now. A test gives its arm's tool on its own page."""
    if Attempt.objects.running().filter(participant__student=user).exists():
        return _("You are taking a test. This help comes back when you have handed it in.")
    return None


def new_account_refusal(classroom: Classroom) -> str | None:
    """A second account would get a control arm the editor's help. Latecomers need the pre-test."""
    running = Attempt.objects.running().filter(phase__study__classes__classroom=classroom)
    if running.exclude(phase__kind=Phase.Kind.PRE).exists():
        return _("This class is taking a test. Join when it is over, or ask your teacher.")
    return None


def code_pause(classroom: Classroom) -> str | None:
    """A second account would have no arm, and so all the help."""
    if Participant.objects.in_treatment().filter(study__classes__classroom=classroom).exists():
        return _(
            "This class is in a study for some weeks. Sign in with the account that you have, "
            "or ask your teacher for one."
        )
    return None
