"""One person's phrasebook and practice, for their data download."""

from collections.abc import Iterable

from prefer_web.accounts.models import User
from prefer_web.practice.models import Item


def tables(user: User) -> dict[str, Iterable[object]]:
    """Without exercises and the backbone's corrections, which a class may keep from a student."""
    saved = "id user_id phrase paraphrase sentence translation created_at origin mistakes"
    items = Item.objects.filter(word_list__author=user)
    return {
        "phrasebook": user.phrasebook.values(*saved.split()),
        "practice_cards": user.cards.values(
            "saved_id", "item__words", "schedule", "answers", "last_right", "answered_at"
        ),
        "practice_answers": user.reviews.values("right", "reviewed_at"),
        "word_lists": items.values("word_list__title", "words", "meaning", "sentence"),
    }
