"""What a user's classes allow and ask for."""

from collections.abc import Callable

from django.db.models import Q, QuerySet

from prefer_web.accounts.models import Role, User
from prefer_web.classes.models import Checking, Classroom
from prefer_web.core.forms import lines_of

# Filled by the apps above: each gives the reason why the class takes no new account now, or None.
new_account_refusals: list[Callable[[Classroom], str | None]] = []
# The same for its code alone. A learning platform knows who is who, and so may go on.
code_pauses: list[Callable[[Classroom], str | None]] = []


def new_account_refusal(classroom: Classroom) -> str | None:
    return next(filter(None, (refusal(classroom) for refusal in new_account_refusals)), None)


def code_refusal(classroom: Classroom) -> str | None:
    """Why the class's code makes no account now. One that exists can still join."""
    refusals = (*code_pauses, *new_account_refusals)
    return next(filter(None, (refusal(classroom) for refusal in refusals)), None)


def learns(user: User) -> bool:
    """A teacher learns too, once a learning platform has made them a student somewhere."""
    return user.role == Role.STUDENT or user.memberships.exists()


def current_classes(user: User) -> QuerySet[Classroom]:
    """Those in which the user learns, and that are not archived."""
    return Classroom.objects.filter(members__student=user, archived=False)


def rewriting_allowed(user: User) -> bool:
    """Off if any of the user's classes has it off, since essays belong to no class."""
    return not current_classes(user).filter(rewriting=False).exists()


def checking_for(user: User) -> Checking:
    """The least that any of the user's classes allows."""
    chosen = set(current_classes(user).values_list("checking", flat=True))
    return next((each for each in reversed(Checking) if each in chosen), Checking.ANSWERS)


def protected_terms(user: User) -> tuple[str, ...]:
    lists = current_classes(user).values_list("protected_terms", flat=True)
    return tuple(dict.fromkeys(term for text in lists for term in lines_of(text)))


def listing_classes(user: User) -> list[int]:
    """The ids of the classes whose own lists the user gets. Teachers can try theirs."""
    classes = Q(pk__in=user.memberships.values("classroom")) | Q(pk__in=user.taught_classes.all())
    listing = Classroom.objects.filter(classes, archived=False).exclude(listed_phrases=None)
    return list(listing.values_list("pk", flat=True))


def first_language(user: User) -> str:
    """The user's own choice, or else that of the class they joined last; empty if neither."""
    classes = user.memberships.exclude(classroom__first_language="").order_by("-pk")
    return (
        user.first_language
        or classes.values_list("classroom__first_language", flat=True).first()
        or ""
    )
