"""One person's work with the coach, for their data download."""

from collections.abc import Iterable

from prefer_web.accounts.models import User
from prefer_web.coach.models import Attempt


def tables(user: User) -> dict[str, Iterable[object]]:
    attempts = Attempt.objects.filter(exercise__owner=user).order_by()
    return {
        "coach_sources": user.exercises.values(
            "id", "essay_id", "text", "citation", "protected", "created_at"
        ),
        "coach_attempts": attempts.values("exercise_id", "text", "marks", "created_at"),
    }
