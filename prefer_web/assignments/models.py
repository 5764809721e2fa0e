from datetime import datetime, timedelta
from decimal import Decimal
from typing import TypedDict

from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from prefer_web.accounts.models import User
from prefer_web.classes.models import Checking, Classroom
from prefer_web.core.forms import lines_of
from prefer_web.writing.models import MAX_TITLE_CHARACTERS, Autosaved, Copy, Essay

HIGHEST_MARK = 1000


class Criterion(TypedDict):
    name: str
    points: int


class Comment(TypedDict):
    """On draft.text[start:end]. The page that made it chose its `id`."""

    id: str
    start: int
    end: int
    text: str


class AssignmentQuerySet(models.QuerySet["Assignment"]):
    def opened(self) -> "AssignmentQuerySet":
        return self.filter(Q(opens_at=None) | Q(opens_at__lte=timezone.now()))


class Assignment(models.Model):
    class Kind(models.TextChoices):
        PARAPHRASE = "paraphrase", _("Paraphrase of a source")
        ESSAY = "essay", _("Essay")

    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="assignments")
    # Whose storage it takes. Every teacher of the class may change it.
    teacher = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.PARAPHRASE)
    title = models.CharField(max_length=MAX_TITLE_CHARACTERS)
    prompt = models.TextField(blank=True)
    source = models.TextField(blank=True)
    citation = models.CharField(max_length=500, blank=True)
    protected_terms = models.TextField(blank=True)
    min_words = models.PositiveIntegerField(null=True, blank=True)
    max_words = models.PositiveIntegerField(null=True, blank=True)
    opens_at = models.DateTimeField(null=True, blank=True)
    due_at = models.DateTimeField(null=True, blank=True)
    checking = models.CharField(max_length=10, choices=Checking, default=Checking.ANSWERS)
    phrases = models.BooleanField(default=True)
    rewrites = models.BooleanField(default=False)
    coach = models.BooleanField(default=True)
    # With a rubric, the sum of its points.
    max_mark = models.PositiveSmallIntegerField(default=100)
    # Each is a `Criterion`.
    rubric = models.JSONField(default=list, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    objects = AssignmentQuerySet.as_manager()

    class Meta:
        ordering = [F("due_at").asc(nulls_last=True), "pk"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        """For the class's teachers and its students, who each get their own page."""
        return reverse("assignments:assignment", args=[self.pk])

    @property
    def is_paraphrase(self) -> bool:
        return self.kind == self.Kind.PARAPHRASE

    @property
    def is_open(self) -> bool:
        return self.opens_at is None or self.opens_at <= timezone.now()

    @property
    def late_from(self) -> datetime | None:
        """Pages show no seconds, so all of the deadline's minute is on time."""
        return self.due_at and self.due_at.replace(second=0, microsecond=0) + timedelta(minutes=1)

    @property
    def is_past_due(self) -> bool:
        return self.late_from is not None and self.late_from <= timezone.now()

    @property
    def terms(self) -> tuple[str, ...]:
        return tuple(lines_of(self.protected_terms))

    @property
    def all_terms(self) -> tuple[str, ...]:
        """With those that its class protects."""
        return (*self.terms, *lines_of(self.classroom.protected_terms))


class WorkQuerySet(models.QuerySet["Work"]):
    def of_members(self) -> "WorkQuerySet":
        """Work outlasts a student's removal from the class, but teachers no longer see it."""
        return self.filter(assignment__classroom__members__student=F("student"))

    def taught_by(self, teacher: User) -> "WorkQuerySet":
        return self.of_members().filter(assignment__classroom__teachers=teacher)


class Work(models.Model):
    """One student's part in one assignment."""

    class State(models.TextChoices):
        WRITING = "writing", _("Not handed in")
        HANDED_IN = "handed-in", _("Handed in")
        REVISING = "revising", _("Returned for revision")
        RETURNED = "returned", _("Returned")

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="works")
    student = models.ForeignKey(User, models.CASCADE, related_name="works")
    # Where the student writes. It stays private: teachers read only drafts.
    essay = models.OneToOneField(Essay, models.SET_NULL, null=True, related_name="work")
    # The rest follows from the drafts and their feedback: see `works.settle`.
    state = models.CharField(max_length=10, choices=State, default=State.WRITING)
    handed_in_at = models.DateTimeField(null=True)
    late = models.BooleanField(default=False)
    # Of the newest draft that was returned with one.
    mark = models.DecimalField(max_digits=6, decimal_places=2, null=True)
    returned_at = models.DateTimeField(null=True)

    objects = WorkQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["assignment", "student"], name="one_work")]

    def __str__(self) -> str:
        return f"Work {self.pk}"

    def get_absolute_url(self) -> str:
        """The teacher's page for the newest draft."""
        return reverse("assignments:work", args=[self.pk])


class Draft(Copy):
    """The text as it was handed in. It never changes."""

    work = models.ForeignKey(Work, models.CASCADE, related_name="drafts")
    number = models.PositiveIntegerField()
    handed_in_at = models.DateTimeField(default=timezone.now)
    # The teacher had asked for a revision, which the deadline does not bind.
    asked_for = models.BooleanField(default=False)
    late = models.BooleanField(default=False)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["work", "number"], name="one_draft")]

    def get_absolute_url(self) -> str:
        """Its teachers mark it there, and its writer reads what was returned."""
        return reverse("assignments:draft", args=[self.pk])


class Remarks(models.Model):
    """What a teacher says of a draft."""

    # Who wrote last.
    teacher = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    # Each is a `Comment`, in the order of the text.
    comments = models.JSONField(default=list)
    general = models.TextField(blank=True)
    # A number or null for each criterion of the rubric.
    scores = models.JSONField(default=list)
    mark = models.DecimalField(max_digits=6, decimal_places=2, null=True)

    class Meta:
        abstract = True

    @property
    def said(self) -> dict[str, list | str | Decimal | None]:
        return {name: getattr(self, name) for name in ("comments", "general", "scores", "mark")}

    @property
    def is_blank(self) -> bool:
        return not (self.comments or self.general.strip() or self.scores) and self.mark is None


class Marking(Autosaved, Remarks):
    """The teachers' working copy. No student ever sees it."""

    draft = models.OneToOneField(Draft, models.CASCADE, related_name="marking")

    def __str__(self) -> str:
        return f"Marking of draft {self.draft_id}"


class Feedback(Remarks):
    """The marking as it was when last returned."""

    draft = models.OneToOneField(Draft, models.CASCADE, related_name="feedback")
    revise = models.BooleanField(default=False)
    returned_at = models.DateTimeField(default=timezone.now)
    read = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Feedback on draft {self.draft_id}"


class SavedComment(models.Model):
    """An entry in a teacher's bank of comments."""

    teacher = models.ForeignKey(User, models.CASCADE, related_name="saved_comments")
    text = models.TextField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Saved comment {self.pk}"
