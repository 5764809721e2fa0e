import uuid
from datetime import timedelta

from django.db import models
from django.utils import timezone

from prefer_web.accounts.models import User
from prefer_web.studies.models.design import Arm, Paragraph, Phase, Study, Tool
from prefer_web.studies.models.panels import Rater
from prefer_web.studies.scores.changes import Change
from prefer_web.writing.models import Autosaved

# The page locks at the deadline and sends its last draft, which needs time to arrive.
GRACE = timedelta(seconds=10)


class Consent(models.Model):
    """A student's decision. After a withdrawal it is all that remains, and bars a second draw."""

    class Decision(models.TextChoices):
        AGREED = "agreed"
        DECLINED = "declined"
        WITHDRAWN = "withdrawn"

    study = models.ForeignKey(Study, models.CASCADE, related_name="consents")
    student = models.ForeignKey(User, models.CASCADE, related_name="consents")
    decision = models.CharField(max_length=10, choices=Decision)
    decided_at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["study", "student"], name="one_decision")]

    def __str__(self) -> str:
        return self.decision


class ExtraTime(models.Model):
    study = models.ForeignKey(Study, models.CASCADE, related_name="extra_times")
    student = models.ForeignKey(User, models.CASCADE, related_name="+")
    minutes = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["study", "student"], name="one_extension")]

    def __str__(self) -> str:
        return f"+{self.minutes}"


class Participant(models.Model):
    """A student who agreed. They are randomised when they start the pre-test."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="participants")
    student = models.ForeignKey(User, models.CASCADE, related_name="participations")
    code = models.CharField(max_length=12)
    arm = models.ForeignKey(Arm, models.CASCADE, null=True, related_name="participants")
    form_order = models.CharField(max_length=2, blank=True)
    stratum = models.CharField(max_length=100, blank=True)
    position = models.PositiveIntegerField(null=True)
    # From 1 to 5 or None, for each of the study's statements.
    agreement = models.JSONField(null=True)
    comment = models.TextField(blank=True)

    class Meta:
        ordering = ["code"]
        constraints = [
            models.UniqueConstraint(fields=["study", "student"], name="takes_part_once"),
            models.UniqueConstraint(fields=["study", "code"], name="codes_differ"),
            models.UniqueConstraint(fields=["study", "stratum", "position"], name="places_differ"),
        ]

    def __str__(self) -> str:
        return self.code

    def form_in(self, phase: Phase) -> str:
        """The delayed test repeats the form that was seen longest ago, and never with help."""
        return self.form_order[phase.kind == Phase.Kind.POST]


class AttemptQuerySet(models.QuerySet["Attempt"]):
    def running(self) -> "AttemptQuerySet":
        return self.filter(finished_at=None, deadline__gt=timezone.now() - GRACE)

    def overdue(self) -> "AttemptQuerySet":
        return self.filter(finished_at=None, deadline__lte=timezone.now() - GRACE)


class Attempt(Autosaved):
    participant = models.ForeignKey(Participant, models.CASCADE, related_name="attempts")
    phase = models.ForeignKey(Phase, models.CASCADE, related_name="attempts")
    started_at = models.DateTimeField()
    deadline = models.DateTimeField()
    finished_at = models.DateTimeField(null=True, db_index=True)
    saved_at = models.DateTimeField(null=True)

    objects = AttemptQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["participant", "phase"], name="sits_once")]

    def __str__(self) -> str:
        return f"Attempt {self.pk}"

    @property
    def is_running(self) -> bool:
        return self.finished_at is None and timezone.now() < self.deadline + GRACE

    @property
    def seconds_left(self) -> float:
        return max(0.0, (self.deadline - timezone.now()).total_seconds())

    @property
    def tool(self) -> str:
        arm = self.participant.arm
        return arm.tool if arm and self.phase.kind == Phase.Kind.POST else Tool.NONE


class Answer(models.Model):
    attempt = models.ForeignKey(Attempt, models.CASCADE, related_name="answers")
    paragraph = models.ForeignKey(Paragraph, models.CASCADE, related_name="answers")
    # Raters see only this: a row number would give away the phase.
    token = models.UUIDField(unique=True, default=uuid.uuid4)
    text = models.TextField(blank=True)
    # Blank and unchanged answers score 0 and go to no rater.
    attempted = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Answer {self.pk}"


class ToolUse(models.Model):
    """A look-up in the post-test, or a visit to the arm's link."""

    attempt = models.ForeignKey(Attempt, models.CASCADE, related_name="tool_uses")
    paragraph = models.ForeignKey(Paragraph, models.CASCADE, null=True, related_name="+")
    phrase = models.TextField(blank=True)
    offers = models.JSONField(default=list)
    accepted_rank = models.PositiveSmallIntegerField(null=True)
    used_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Tool use {self.pk}"


class Rating(models.Model):
    """One rater's judgement of an answer or, without a rater, the teacher's adjudication."""

    answer = models.ForeignKey(Answer, models.CASCADE, related_name="ratings")
    rater = models.ForeignKey(Rater, models.CASCADE, null=True, related_name="ratings")
    score = models.PositiveSmallIntegerField()
    change_rows = models.JSONField(default=list)
    rated_at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["answer", "rater"], name="rated_once"),
            models.UniqueConstraint(
                fields=["answer"], condition=models.Q(rater=None), name="adjudicated_once"
            ),
        ]

    def __str__(self) -> str:
        return f"Rating {self.pk}"

    @property
    def changes(self) -> list[Change]:
        return [Change.from_row(row) for row in self.change_rows]
