import re
from typing import NotRequired, TypedDict

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from prefer_web.classes.models import Membership

MAX_TITLE_CHARACTERS = 200


def count_words(text: str) -> int:
    """As word processors count: whatever stands between spaces and has a letter or digit."""
    return len(re.findall(r"[^\W_]\S*", text))


class Autosaved(models.Model):
    """Something that an open page saves again and again, each time on top of a revision."""

    revision = models.PositiveIntegerField(default=0)
    # The open page that saved last, and its count of saves. Its own saves never conflict.
    window = models.CharField(max_length=40, blank=True)
    sequence = models.PositiveIntegerField(default=0)

    class Meta:
        abstract = True

    def has_overtaken(self, window: str, sequence: int) -> bool:
        """Whether a later save from the same window is stored already."""
        return self.window == window and sequence <= self.sequence

    def conflicts_with(self, window: str, revision: int) -> bool:
        # A window that saved last may have missed the reply, so its revision can lag.
        return self.window != window and self.revision != revision


class Essay(Autosaved):
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="essays")
    title = models.CharField(max_length=MAX_TITLE_CHARACTERS, blank=True)
    text = models.TextField(blank=True)
    # Each is an `accepted.Accepted`, oldest first.
    accepted = models.JSONField(default=list)
    created_at = models.DateTimeField(auto_now_add=True)
    updated_at = models.DateTimeField(auto_now=True)

    class Meta:
        ordering = ["-updated_at"]

    def __str__(self) -> str:
        return self.title or str(_("Untitled essay"))

    def get_absolute_url(self) -> str:
        return reverse("writing:editor", args=[self.pk])

    @property
    def word_count(self) -> int:
        return count_words(self.text)


class Version(models.Model):
    """An earlier draft of an essay, or one that was refused because another window saved first."""

    essay = models.ForeignKey(Essay, models.CASCADE, related_name="versions")
    title = models.CharField(max_length=MAX_TITLE_CHARACTERS, blank=True)
    text = models.TextField(blank=True)
    accepted = models.JSONField(default=list)
    written_at = models.DateTimeField()
    refused_window = models.CharField(max_length=60, blank=True)

    class Meta:
        ordering = ["-written_at", "-pk"]

    def __str__(self) -> str:
        return f"{self.essay_id} at {self.written_at}"

    @property
    def word_count(self) -> int:
        return count_words(self.text)


class Offer(TypedDict):
    """A suggestion as it was shown: `replacement` takes the place of sentence[start:end]."""

    text: str
    start: int
    end: int
    replacement: str
    doubtful: bool
    from_school: NotRequired[bool]
    # Only a correction has them. The paraphrases of the corrected words follow it.
    mistakes: NotRequired[list[str]]


class Lookup(models.Model):
    """A phrase that someone looked up, in an essay or in the search box."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="lookups")
    essay = models.ForeignKey(Essay, models.CASCADE, null=True, related_name="lookups")
    phrase = models.TextField()
    key = models.TextField()
    sentence = models.TextField()
    offers = models.JSONField(default=list)
    found = models.BooleanField()
    # Copied from the essay's record of accepted help.
    accepted_rank = models.PositiveSmallIntegerField(null=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"Look-up {self.pk}"

    @property
    def accepted(self) -> Offer | None:
        return None if self.accepted_rank is None else self.offers[self.accepted_rank]

    @property
    def last_offers(self) -> list[Offer]:
        """A correction that came late replaced the list before it, whose ranks stay valid."""
        heads = [rank for rank, offer in enumerate(self.offers) if "mistakes" in offer]
        return self.offers[max(heads, default=0) :]

    def sentence_with(self, offer: Offer) -> tuple[str, str, str]:
        """The sentence after the edit: what precedes it, the new words, what follows."""
        return self.sentence[: offer["start"]], offer["replacement"], self.sentence[offer["end"] :]


class Copy(models.Model):
    """An essay as it was handed in. Later edits stay private."""

    title = models.CharField(max_length=MAX_TITLE_CHARACTERS)
    text = models.TextField()
    # Each has "original" and "replacement", then "start" and "end" or, if the words have changed
    # since, the [start, end] of what "remains". Copies made since there are kinds have a "kind",
    # and "mistakes" if it mended any.
    accepted = models.JSONField(default=list)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.title

    @property
    def word_count(self) -> int:
        return count_words(self.text)


class HandIn(Copy):
    """Given to a class, for no assignment. Handing in again adds another."""

    member = models.ForeignKey(Membership, models.CASCADE, related_name="hand_ins")
    essay = models.ForeignKey(Essay, models.SET_NULL, null=True, related_name="hand_ins")
    handed_in_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-handed_in_at"]

    def get_absolute_url(self) -> str:
        return reverse("writing:hand_in", args=[self.pk])


class Tally(models.Model):
    """At least as many bytes as a person stores. See `storage`."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    used = models.BigIntegerField()
    counted_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.used} bytes"
