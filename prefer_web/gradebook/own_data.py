"""What is counted in one person's drafts, for their data download."""

from collections import Counter
from collections.abc import Iterable

from prefer_web.accounts.models import User
from prefer_web.gradebook.models import Proofreading


def tables(user: User) -> dict[str, Iterable[object]]:
    """Without the corrections, which an assignment may not allow."""
    rows = Proofreading.objects.filter(draft__work__student=user).values_list(
        "draft__work__assignment__title", "draft__number", "found"
    )
    return {
        "mistakes_in_drafts": (
            {
                "assignment": title,
                "draft": number,
                "kinds": dict(Counter(each[0] for each in found)),
            }
            for title, number, found in rows.iterator()
        )
    }
