"""One person's rewrites, for their data download."""

from collections.abc import Iterable

from prefer_web.accounts.models import User


def tables(user: User) -> dict[str, Iterable[object]]:
    return {"rewrites": user.rewrites.values("sentence", "versions", "applied_rank", "created_at")}
