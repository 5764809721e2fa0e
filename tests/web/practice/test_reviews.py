from datetime import timedelta

import pytest
from django.utils import timezone
from fsrs import Rating

from prefer_web.practice import cards
from prefer_web.practice.gaps import GapFill
from prefer_web.practice.models import Card


def test_a_missed_card_returns_in_the_review_and_a_known_one_in_days(learner, student):
    student.phrasebook.create(paraphrase="play a key role")
    student.phrasebook.create(paraphrase="crucial")
    assert cards.waiting(student) == 2
    assert "<del>vital</del>" in learner.answer(learner.start(), "vital").text
    for words in ("play a key role", "crucial"):
        card = learner.next()
        assert card.context["entry"].words == words
        assert "Right" in learner.answer(card, card.context["gap"].answer.upper()).text
    assert "Right answers: 2 of 3" in learner.next().text
    assert cards.waiting(student) == 0
    assert cards.next_due(student) > timezone.now() + timedelta(hours=23)

    first = Card.objects.get(saved__paraphrase="play a key role")
    Card.objects.filter(pk=first.pk).update(due=timezone.now())
    assert learner.start().context["form"].initial["turn"] == 1


def test_a_review_ends_after_five_minutes(learner, student, monkeypatch):
    student.phrasebook.create(paraphrase="crucial")
    assert "5 minutes left" in learner.start().text
    later = timezone.now() + timedelta(minutes=5)
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert "1 card is waiting" in learner.next().text


def test_only_a_missed_card_is_said_to_come_back_soon(learner, student):
    student.phrasebook.create(paraphrase="crucial")
    assert "come back soon" not in learner.answer(learner.start(), "crucia").text
    assert "come back soon" in learner.answer(learner.next(), "vital").text


def test_a_card_in_two_windows_counts_once(learner, student):
    student.phrasebook.create(paraphrase="crucial")
    card = learner.start()
    for typed in ("crucial", "no idea"):
        learner.answer(card, typed)
    assert [each.right for each in student.reviews.all()] == [True]


@pytest.mark.parametrize(
    ("typed", "mended", "rating"),
    [
        (" Relies  on.", "", Rating.Good),
        ("relie on", "", Rating.Hard),
        ("relie on", "Spelling", Rating.Again),
        ("relies of", "", Rating.Again),
        ("relies", "", Rating.Again),
        ("", "", Rating.Again),
    ],
)
def test_answers_are_marked(typed, mended, rating):
    gap = GapFill("He ", "relies on", " it.", "", False, "", "", "", mended)
    assert (gap.hint, gap.rating(typed)) == ("r_____ __", rating)
