"""What waits for a person on their home page."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from django.db import models
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from prefer_web.accounts.models import User


class Heading(models.TextChoices):
    """In the order of the page."""

    ATTENTION = "attention", _("Needs your attention")
    RUNNING = "running", _("Running now")
    CONSENT = "consent", _("Do you want to take part?")
    TO_MARK = "to-mark", _("Waiting to be marked")
    RETURNED = "returned", _("Returned to you")
    DUE = "due", _("To do")
    HANDED_IN = "handed-in", _("Handed in")
    PRACTICE = "practice", _("Practice")


@dataclass(frozen=True)
class Item:
    heading: Heading
    title: str | Promise
    url: str
    detail: str | Promise = ""
    badge: str | Promise = ""
    # The badge's colour: "success", "warning", "error", or empty for grey.
    tone: str = ""


# Filled by the apps above. Each gives its items, in a number of queries that does not grow.
sources: list[Callable[[User], Iterable[Item]]] = []


def waiting_for(user: User) -> list[tuple[Heading, list[Item]]]:
    items = [item for source in sources for item in source(user)]
    groups = ((heading, [item for item in items if item.heading == heading]) for heading in Heading)
    return [group for group in groups if group[1]]
