from django.db import models
from django.utils.translation import gettext_lazy as _

from prefer_web.studies.models.participation import Participant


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
