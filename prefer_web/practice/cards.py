"""Which card comes next, and when it comes again. FSRS does the scheduling."""

import time
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from typing import Any

import fsrs
from django.db import transaction
from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from prefer_web.accounts.models import User
from prefer_web.classes.policy import current_classes
from prefer_web.practice.exercises import AnyEntry, Exercises
from prefer_web.practice.models import Card, Item, Review, SavedPhrase
from prefer_web.writing import home, storage

REVIEW_LASTS = timedelta(minutes=5)
# A missed card comes back within the same review, and a known one on another day.
_STEPS = (timedelta(minutes=1),)
_SCHEDULER = fsrs.Scheduler(learning_steps=_STEPS, relearning_steps=_STEPS)
_SEARCH_SECONDS = 3


class StillLooking(Exception):
    """Many entries have turned out to have no gap. Asking again goes on from there."""


def own_entries(user: User) -> dict[str, QuerySet]:
    """By the field of `Card` that points to them."""
    items = Item.objects.filter(word_list__classroom__in=current_classes(user))
    return {"saved": user.phrasebook.all(), "item": items}


def kind_of(entry: AnyEntry) -> str:
    return "saved" if isinstance(entry, SavedPhrase) else "item"


def card_of(user: User, entry: AnyEntry) -> QuerySet[Card]:
    return user.cards.filter(**{kind_of(entry): entry})


def _scheduled(user: User) -> Iterator[QuerySet]:
    for kind, entries in own_entries(user).items():
        card = user.cards.filter(**{kind: OuterRef("pk")})
        yield entries.annotate(due=Subquery(card.values("due")))


def waiting(user: User) -> int:
    """How many cards are due or new."""
    wanted = Q(due=None) | Q(due__lte=timezone.now())
    return sum(entries.filter(wanted, usable=True).count() for entries in _scheduled(user))


def on_home(user: User) -> Iterator[home.Item]:
    if count := waiting(user):
        badge = ngettext("%d card", "%d cards", count) % count
        page = reverse("practice:home")
        yield home.Item(home.Heading.PRACTICE, _("Review your words"), page, badge=badge)


def _earliest(kinds: Iterable[QuerySet]) -> Any:
    firsts = (entries.filter(due__isnull=False).order_by("due").first() for entries in kinds)
    return min(filter(None, firsts), key=lambda entry: entry.due, default=None)


def next_due(user: User) -> datetime | None:
    earliest = _earliest(entries.filter(usable=True) for entries in _scheduled(user))
    return earliest and earliest.due


def _first_in_turn(exercises: Exercises, word_list: int | None) -> AnyEntry | None:
    """One that is due; or a new one; or, sooner than wait, one that was just missed."""
    saved, items = (
        entries.filter(exercises.may_have_gaps(entries.model))
        for entries in _scheduled(exercises.user)
    )
    both = [items.filter(word_list=word_list)] if word_list else [items, saved]
    now = timezone.now()
    earliest = _earliest(both)
    if earliest and earliest.due <= now:
        return earliest
    # The teacher's words and the student's own take turns.
    if exercises.user.cards.count() % 2:
        both.reverse()
    new = next(filter(None, (entries.filter(due=None).first() for entries in both)), None)
    return new or (earliest if earliest and earliest.due <= now + REVIEW_LASTS else None)


def next_entry(user: User, word_list: int | None = None) -> AnyEntry | None:
    exercises, deadline = Exercises(user), time.monotonic() + _SEARCH_SECONDS
    while entry := _first_in_turn(exercises, word_list):
        if time.monotonic() > deadline:
            raise StillLooking
        exercises.prepare([entry])
        if entry.usable:
            return entry
    return None


def record_answer(user: User, entry: AnyEntry, turn: int, rating: fsrs.Rating) -> bool:
    """`turn` counts the card's earlier answers. False if another window has answered it since."""
    storage.claim(user.pk, storage.ROW_BYTES * (1 if turn else 2))
    with transaction.atomic():
        cards = Card.objects.select_for_update()
        card = cards.get_or_create(defaults={}, user=user, **{kind_of(entry): entry})[0]
        if card.answers != turn:
            return False
        now = timezone.now()
        state = fsrs.Card.from_dict(card.schedule) if card.schedule else fsrs.Card(card.pk)
        state, _log = _SCHEDULER.review_card(state, rating, now)
        card.schedule, card.due, card.answered_at = state.to_dict(), state.due, now
        card.answers, card.last_right = turn + 1, rating == fsrs.Rating.Good
        card.save()
        Review.objects.create(user=user, right=card.last_right, reviewed_at=now)
    return True
