"""What this app must know from the apps above it. Each adds its answers when it is ready."""

from collections.abc import Callable, Iterable, Mapping

from prefer_web.accounts.models import User

# Each gives the reason why the user may have no ordinary help now, or None.
help_refusals: list[Callable[[User], str | None]] = []
# Each gives tables for the user's data download, by name. A QuerySet is read a few rows at a time;
# any other table that can grow large must be lazy. Sorting whole essays is slow.
personal_tables: list[Callable[[User], Mapping[str, Iterable[object]]]] = []
# Each runs in the deleting transaction, and may stop it with an InputError.
before_deletion: list[Callable[[User], None]] = []
# Each prepares something for a person who has just made an account, and gives its address.
welcomes: list[Callable[[User], str]] = []


def help_refusal(user: User) -> str | None:
    return next(filter(None, (refusal(user) for refusal in help_refusals)), None)


def welcome(user: User) -> str:
    """Returns a good first page."""
    pages = [prepare(user) for prepare in welcomes]
    return pages[0] if pages else "/"
