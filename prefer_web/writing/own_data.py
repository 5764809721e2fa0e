"""One person's writing, for their data download."""

from collections.abc import Iterable

from prefer_web.accounts.models import User
from prefer_web.writing.models import HandIn, Version


def tables(user: User) -> dict[str, Iterable[object]]:
    versions = Version.objects.filter(essay__owner=user)
    hand_ins = HandIn.objects.filter(member__student=user)
    return {
        "essays": user.essays.values("id", "title", "text", "created_at", "updated_at"),
        "earlier_versions": versions.values("essay_id", "text", "written_at"),
        "lookups": user.lookups.values(),
        "phrasebook": user.phrasebook.values(),
        "handed_in": hand_ins.values(
            "member__classroom__name", "title", "text", "accepted", "handed_in_at"
        ),
    }
