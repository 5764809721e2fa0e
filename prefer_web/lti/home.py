"""Tells a teacher, on their home page, of marks that have not reached a gradebook."""

from collections.abc import Iterator

from django.db.models import Count
from django.urls import reverse
from django.utils.translation import ngettext

from prefer_web.accounts.models import User
from prefer_web.lti.models import Delivery
from prefer_web.writing.home import Heading, Item


def faults(user: User) -> Iterator[Item]:
    failed = Delivery.objects.failed().filter(
        course__classroom__teachers=user, course__classroom__archived=False
    )
    by_class = failed.values_list("course__classroom", "course__classroom__name")
    for class_id, name, count in by_class.annotate(Count("pk")):
        title = ngettext(
            "%d mark has not reached the course’s gradebook",
            "%d marks have not reached the course’s gradebook",
            count,
        )
        yield Item(Heading.ATTENTION, title % count, reverse("lti:course", args=[class_id]), name)
