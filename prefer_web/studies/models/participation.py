import uuid
from datetime import datetime, timedelta

from django.db import models
from django.utils import timezone

from prefer_web.accounts.models import User
from prefer_web.studies.models.design import Arm, Paragraph, Phase, Study, StudyClass, Tool
from prefer_web.studies.models.panels import Rater
from prefer_web.studies.scores.changes import Change
from prefer_web.writing.models import Autosaved

# The page locks at the deadline and sends its last draft, which needs time to arrive.
GRACE = timedelta(seconds=10)
_NO_TIME, _MINUTE = timedelta(), timedelta(minutes=1)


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


class ParticipantQuerySet(models.QuerySet["Participant"]):
    def before_their_post_test(self) -> "ParticipantQuerySet":
        """In open studies whose treatment period is still to come for them, or is under way."""
        later = Attempt.objects.filter(participant=models.OuterRef("pk"))
        return self.filter(
            ~models.Exists(later.exclude(phase__kind=Phase.Kind.PRE)),
            models.Q(study__period__ends_at=None)
            | models.Q(study__period__ends_at__gt=timezone.now()),
            study__state=Study.State.OPEN,
            study__period__isnull=False,
        )

    def in_treatment(self) -> "ParticipantQuerySet":
        """A student who has left the study's classes has their ordinary help again."""
        classes = StudyClass.objects.filter(
            study=models.OuterRef("study"),
            classroom__members__student=models.OuterRef("student"),
            classroom__archived=False,
        )
        return self.before_their_post_test().filter(
            models.Exists(classes), arm__isnull=False, study__period__starts_at__lte=timezone.now()
        )


class Participant(models.Model):
    """A student who agreed. They are randomised when they start the pre-test."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="participants")
    student = models.ForeignKey(User, models.CASCADE, related_name="participations")
    code = models.CharField(max_length=12)
    arm = models.ForeignKey(Arm, models.CASCADE, null=True, related_name="participants")
    form_order = models.CharField(max_length=2, blank=True)
    # The class in which they were randomised.
    study_class = models.ForeignKey(StudyClass, models.CASCADE, null=True, related_name="+")
    stratum = models.TextField(blank=True)
    position = models.PositiveIntegerField(null=True)
    # From 1 to 5 or None, for each of the study's statements.
    agreement = models.JSONField(null=True)
    comment = models.TextField(blank=True)
    # {column of the export: answer}. None until they send the form.
    background = models.JSONField(null=True)

    objects = ParticipantQuerySet.as_manager()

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

    def count_a_failure(self) -> None:
        self.update(failed_lookups=models.F("failed_lookups") + 1)

    def overdue(self) -> "AttemptQuerySet":
        return self.filter(finished_at=None, deadline__lte=timezone.now() - GRACE)


class Attempt(Autosaved):
    participant = models.ForeignKey(Participant, models.CASCADE, related_name="attempts")
    phase = models.ForeignKey(Phase, models.CASCADE, related_name="attempts")
    started_at = models.DateTimeField()
    deadline = models.DateTimeField()
    finished_at = models.DateTimeField(null=True, db_index=True)
    saved_at = models.DateTimeField(null=True)
    # From the start or a reopening until the page says that it is ready.
    loading = models.BooleanField(default=False)
    # Look-ups that no worker, or no model, was there to answer. Earlier releases did not count.
    failed_lookups = models.PositiveIntegerField(null=True)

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
    def ended_at(self) -> datetime:
        return self.finished_at or self.deadline

    @property
    def last_reopening(self) -> "Reopening | None":
        return max(self.reopenings.all(), key=lambda reopening: reopening.pk, default=None)

    @property
    def minutes_taken(self) -> float:
        """Without the pause before each reopening."""
        pauses = sum((each.resumed_at - each.ended_at for each in self.reopenings.all()), _NO_TIME)
        return (self.ended_at - self.started_at - pauses) / _MINUTE

    @property
    def extra_minutes(self) -> int:
        """The extra time that its clock really had, apart from any reopening."""
        deadline = next((each.old_deadline for each in self.reopenings.all()), self.deadline)
        return max(0, round((deadline - self.started_at) / _MINUTE) - self.phase.minutes)

    @property
    def aided_arm(self) -> Arm | None:
        """The arm whose help this test has."""
        aided = self.phase.kind == Phase.Kind.POST and self.phase.study.aided_post_test
        return self.participant.arm if aided else None

    @property
    def tool(self) -> str:
        return self.aided_arm.tool if self.aided_arm else Tool.NONE


class Reopening(models.Model):
    attempt = models.ForeignKey(Attempt, models.CASCADE, related_name="reopenings")
    # How the test stood before.
    old_deadline = models.DateTimeField()
    ended_at = models.DateTimeField()
    made_at = models.DateTimeField()
    resumed_at = models.DateTimeField()
    minutes = models.PositiveSmallIntegerField()
    reason = models.CharField(max_length=200, blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Reopening {self.pk}"

    @property
    def deadline(self) -> datetime:
        """Only a closing time that had not yet come when the teacher reopened the test binds it."""
        end, closes_at = self.resumed_at + self.minutes * _MINUTE, self.attempt.phase.closes_at
        return min(end, closes_at) if closes_at and closes_at > self.made_at else end


class Answer(models.Model):
    attempt = models.ForeignKey(Attempt, models.CASCADE, related_name="answers")
    paragraph = models.ForeignKey(Paragraph, models.CASCADE, related_name="answers")
    # Raters see only this: a row number would give away the phase.
    token = models.UUIDField(unique=True, default=uuid.uuid4)
    text = models.TextField(blank=True)
    # Blank and unchanged answers score 0 and go to no rater.
    attempted = models.BooleanField(default=False)
    # Which of its words are suggestions, as in writing/accepted.py.
    accepted = models.JSONField(default=list)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Answer {self.pk}"


class ToolUse(models.Model):
    """In the post-test: a look-up, a visit to the arm's link, or a question to an extra tool."""

    attempt = models.ForeignKey(Attempt, models.CASCADE, related_name="tool_uses")
    paragraph = models.ForeignKey(Paragraph, models.CASCADE, null=True, related_name="+")
    # Empty for the arm's tool for words and phrases.
    extra = models.CharField(max_length=12, blank=True)
    phrase = models.TextField(blank=True)
    offers = models.JSONField(default=list)
    accepted_rank = models.PositiveSmallIntegerField(null=True)
    used_at = models.DateTimeField(default=timezone.now)
    # The digest of the Fingerprint that answered. Empty for a link.
    fingerprint = models.CharField(max_length=16, blank=True)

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
