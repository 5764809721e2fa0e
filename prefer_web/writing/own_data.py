"""One person's writing, for their data download."""

from collections.abc import Iterable

from prefer_web.accounts.models import User
from prefer_web.writing.models import HandIn, Version


def tables(user: User) -> dict[str, Iterable[object]]:
    # Unsorted: the database would sort whole texts. Each row has its time.
    versions = Version.objects.filter(essay__owner=user).order_by()
    hand_ins = HandIn.objects.filter(member__student=user)
    return {
        "essays": user.essays.values("id", "title", "text", "accepted", "created_at", "updated_at"),
        "earlier_versions": versions.values("essay_id", "title", "text", "accepted", "written_at"),
        "lookups": user.lookups.values(),
        "handed_in": hand_ins.values(
            "member__classroom__name", "title", "text", "accepted", "handed_in_at"
        ),
    }
