from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from prefer_web.classes.models import Classroom


class Entry(models.Model):
    """Words to learn: a student's own, or an item of a teacher's list."""

    # A worker's `Exercise` as a dict. It can be made again at any time: see `exercises`.
    exercise = models.JSONField(null=True)
    prepared_for = models.CharField(max_length=40, blank=True)
    # False if the exercise has no gap.
    usable = models.BooleanField(default=True)

    class Meta:
        abstract = True


class Origin(models.TextChoices):
    SUGGESTION = "suggestion"
    # A suggestion for words that had a mistake.
    MENDED = "mended"
    CORRECTION = "correction"
    OWN = "own"


class SavedPhrase(Entry):
    """An entry in a personal phrasebook: `paraphrase` is to be learnt, and replaced `phrase`.

    `phrase` and `sentence` are the student's own English, so no card shows them unchecked.
    """

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="phrasebook")
    origin = models.CharField(max_length=10, choices=Origin, default=Origin.SUGGESTION)
    phrase = models.TextField()
    paraphrase = models.TextField()
    sentence = models.TextField(blank=True)
    # About where in the sentence the words stand, for those that it has twice.
    start = models.PositiveIntegerField(default=0)
    translation = models.TextField(blank=True)
    # The kinds of mistake that a correction mended.
    mistakes = models.JSONField(default=list)
    # False for a sentence from an essay in which the student was to find mistakes alone.
    may_correct = models.BooleanField(default=True)
    # Whether the backbone has yet to read the sentence, and then its `Correction`s as dicts.
    unread = models.BooleanField(default=True, db_index=True)
    corrections = models.JSONField(null=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]
        constraints = [
            models.UniqueConstraint(fields=["user", "phrase", "paraphrase"], name="saved_once")
        ]

    def __str__(self) -> str:
        return f"Saved phrase {self.pk}"

    @property
    def words(self) -> str:
        return self.paraphrase

    @property
    def meaning(self) -> str:
        return self.translation

    @property
    def was_mistaken(self) -> bool:
        return self.origin in (Origin.MENDED, Origin.CORRECTION)


class Collected(models.Model):
    """Which of an essay's accepted corrections have been put in the phrasebook, each only once."""

    essay = models.OneToOneField("writing.Essay", models.CASCADE, related_name="collected")
    revision = models.PositiveIntegerField(default=0)
    digests = models.JSONField(default=list)

    def __str__(self) -> str:
        return f"Collected from essay {self.essay_id}"


class WordList(models.Model):
    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="word_lists")
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="word_lists"
    )
    title = models.CharField(max_length=100)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("practice:progress", args=[self.pk])


class Item(Entry):
    word_list = models.ForeignKey(WordList, models.CASCADE, related_name="items")
    position = models.PositiveSmallIntegerField()
    words = models.TextField()
    meaning = models.TextField(blank=True)
    sentence = models.TextField(blank=True)

    class Meta:
        ordering = ["word_list_id", "position"]

    def __str__(self) -> str:
        return self.words


class Card(models.Model):
    """One student's schedule for one entry, from their first answer on."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="cards")
    saved = models.ForeignKey(SavedPhrase, models.CASCADE, null=True, related_name="cards")
    item = models.ForeignKey(Item, models.CASCADE, null=True, related_name="cards")
    # As `fsrs.Card.to_dict` gives it.
    schedule = models.JSONField(null=True)
    due = models.DateTimeField(default=timezone.now)
    answers = models.PositiveIntegerField(default=0)
    last_right = models.BooleanField(default=False)
    answered_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "saved"], name="one_card_a_phrase"),
            models.UniqueConstraint(fields=["user", "item"], name="one_card_an_item"),
            models.CheckConstraint(
                condition=Q(saved=None) ^ Q(item=None), name="card_of_one_entry"
            ),
        ]

    def __str__(self) -> str:
        return f"Card {self.pk}"


class Review(models.Model):
    """One answer to a card. It holds no text, and outlives the card."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="reviews")
    right = models.BooleanField()
    reviewed_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Review {self.pk}"
