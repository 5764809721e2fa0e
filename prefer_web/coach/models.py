from functools import cached_property

from django.db import models
from django.urls import reverse
from django.utils.text import Truncator

from paraphrase_engine.coach.report import Report
from prefer_web.accounts.models import User
from prefer_web.coach.sources import Source
from prefer_web.writing.models import Essay


class Exercise(models.Model):
    """A source that someone pasted, or an essay's source as it was when they made attempts."""

    owner = models.ForeignKey(User, models.CASCADE, related_name="exercises")
    essay = models.ForeignKey(Essay, models.CASCADE, null=True, related_name="exercises")
    text = models.TextField()
    citation = models.TextField(blank=True)
    protected = models.JSONField(default=list)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return Truncator(" ".join(self.text[:200].split())).chars(60)

    def get_absolute_url(self) -> str:
        """Where its owner writes."""
        if self.essay_id:
            return reverse("writing:editor", args=[self.essay_id])
        return reverse("coach:exercise", args=[self.pk])

    @property
    def source(self) -> Source:
        return Source(self.text, self.citation, tuple(self.protected))


class Attempt(models.Model):
    """Private to its writer."""

    exercise = models.ForeignKey(Exercise, models.CASCADE, related_name="attempts")
    text = models.TextField()
    # A `Report`, as a dict.
    marks = models.JSONField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Attempt {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("coach:attempt", args=[self.pk])

    @cached_property
    def report(self) -> Report:
        return Report.from_dict(self.marks)
