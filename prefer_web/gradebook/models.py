from django.db import models

from prefer_web.assignments.models import Draft


class Proofreading(models.Model):
    """The likely mistakes that a draft still had when it was handed in."""

    draft = models.OneToOneField(Draft, models.CASCADE, related_name="proofreading")
    # How many characters of the draft have been taken up, and how many words were really read.
    reached = models.PositiveIntegerField(default=0)
    words = models.PositiveIntegerField(default=0)
    is_done = models.BooleanField(default=False)
    # Each is [kind, the writer's words, their correction].
    found = models.JSONField(default=list)

    def __str__(self) -> str:
        return f"Proofreading of draft {self.draft_id}"
