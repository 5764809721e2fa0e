"""What a user's classes and timed tests allow. The other apps ask here before they help."""

from django.utils.translation import gettext as _

from prefer_web.accounts.models import Classroom, User
from prefer_web.studies.models import Attempt, Phase


def help_refusal(user: User) -> str | None:
    """Why the user gets no ordinary help now. A test gives its arm's tool on its own page."""
    if Attempt.objects.running().filter(participant__student=user).exists():
        return _("You are taking a test. This help comes back when you have handed it in.")
    return None


def new_account_refusal(classroom: Classroom) -> str | None:
    """A second account would get a control arm the editor's help. Latecomers need the pre-test."""
    running = Attempt.objects.running().filter(phase__study__classroom=classroom)
    if running.exclude(phase__kind=Phase.Kind.PRE).exists():
        return _("This class is taking a test. Join when it is over, or ask your teacher.")
    return None


def rewriting_allowed(user: User) -> bool:
    """Off if any of the user's classes has it off, since essays belong to no class."""
    return not Classroom.objects.filter(members__student=user, rewriting=False).exists()


def protected_terms(user: User) -> tuple[str, ...]:
    lists = Classroom.objects.filter(members__student=user).values_list(
        "protected_terms", flat=True
    )
    terms = (line.strip() for text in lists for line in text.splitlines())
    return tuple(dict.fromkeys(filter(None, terms)))


def first_language(user: User) -> str:
    """The user's own choice, or else that of the class they joined last; empty if neither."""
    classes = user.memberships.exclude(classroom__first_language="").order_by("-pk")
    return (
        user.first_language
        or classes.values_list("classroom__first_language", flat=True).first()
        or ""
    )
