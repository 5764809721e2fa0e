"""One person's rewrites, for their data download."""

from collections.abc import Iterable

from prefer_web.accounts.models import User


def tables(user: User) -> dict[str, Iterable[object]]:
    columns = ("sentence", "style", "versions", "applied_rank", "created_at")
    return {"rewrites": user.rewrites.values(*columns)}
