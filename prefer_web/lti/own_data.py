"""Who a person is on a platform, and which of their marks went there."""

from collections.abc import Iterable

from prefer_web.accounts.models import User
from prefer_web.lti.models import Delivery, Seat


def tables(user: User) -> dict[str, Iterable[object]]:
    return {
        "platform_identities": user.identities.values("issuer", "subject"),
        "platform_courses": Seat.objects.filter(identity__user=user).values(
            "course__title", "left"
        ),
        "marks_for_platforms": Delivery.objects.filter(work__student=user).values(
            "work_id", "course__platform__issuer", "done_at"
        ),
    }
