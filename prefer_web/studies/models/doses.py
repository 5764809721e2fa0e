from django.db import models
from django.utils.translation import gettext_lazy as _

from prefer_web.studies.models.participation import Participant
from prefer_web.writing.models import Essay


class Dose(models.Model):
    """How often a participant did one thing on one day of the treatment period. It has no text."""

    class Kind(models.TextChoices):
        LOOKUPS = "lookups", _("Look-ups")
        REWRITES = "rewrites", _("Rewrites asked for")
        COACH = "coach", _("Attempts shown to the coach")
        ACCEPTED_PHRASES = "accepted_phrases", _("Suggestions accepted")
        ACCEPTED_CORRECTIONS = "accepted_corrections", _("Corrections accepted")
        ACCEPTED_REWRITES = "accepted_rewrites", _("Rewrites accepted")
        PRACTICE = "practice", _("Practice cards answered")

    participant = models.ForeignKey(Participant, models.CASCADE, related_name="doses")
    # From 1, in days of 24 hours since the period began.
    day = models.PositiveSmallIntegerField()
    kind = models.CharField(max_length=24, choices=Kind)
    count = models.PositiveIntegerField()

    class Meta:
        ordering = ["day", "kind"]
        constraints = [
            models.UniqueConstraint(fields=["participant", "day", "kind"], name="counted_once")
        ]

    def __str__(self) -> str:
        return f"{self.count} {self.kind}"


class Tally(models.Model):
    """Which of one essay's accepted help the dose holds, so that an undo takes back only that.

    Help is known by a keyed digest, not by its words. It goes with the essay, or at the closing.
    """

    participant = models.ForeignKey(Participant, models.CASCADE, related_name="tallies")
    essay = models.ForeignKey(Essay, models.CASCADE, related_name="+")
    # {digest: the day of each time that it was accepted}
    counted = models.JSONField(default=dict)
    # Digests of help from before the period that was undone in it. Redoing that is no new help.
    undone = models.JSONField(default=list)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["participant", "essay"], name="one_tally")]

    def __str__(self) -> str:
        return f"Tally {self.pk}"
