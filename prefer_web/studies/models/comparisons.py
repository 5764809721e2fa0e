"""The paper's other evaluation: raters score each ranking method's best suggestions."""

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from paraphrase_engine.english.spans import Span
from prefer_web.studies.models.panels import Panel, Rater
from prefer_web.studies.targets import Marked


class Comparison(models.Model):
    panel = models.OneToOneField(Panel, models.CASCADE, related_name="comparison")
    title = models.CharField(_("Title"), max_length=150)
    methods = models.JSONField(default=list)
    pins = models.JSONField(default=dict)
    # Set while the suggestions are being fetched, each time a worker takes a phrase.
    worked_at = models.DateTimeField(null=True)
    ready = models.BooleanField(default=False)
    failure = models.TextField(blank=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("studies:comparison", args=[self.pk])


class ComparisonPhrase(models.Model):
    comparison = models.ForeignKey(Comparison, models.CASCADE, related_name="phrases")
    text = models.TextField()
    start = models.PositiveIntegerField()
    end = models.PositiveIntegerField()
    fetched = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.text[self.start : self.end]

    @property
    def marked(self) -> Marked:
        return Marked(self.text, (Span(self.start, self.end),))


class Candidate(models.Model):
    """A suggestion, scored once however many methods made it."""

    phrase = models.ForeignKey(ComparisonPhrase, models.CASCADE, related_name="candidates")
    text = models.TextField()
    # {method: rank, from 1}
    ranks = models.JSONField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.text


class Verdict(models.Model):
    candidate = models.ForeignKey(Candidate, models.CASCADE, related_name="verdicts")
    rater = models.ForeignKey(Rater, models.CASCADE, related_name="verdicts")
    score = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["candidate", "rater"], name="judged_once")]

    def __str__(self) -> str:
        return str(self.score)
