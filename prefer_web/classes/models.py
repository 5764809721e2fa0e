from typing import Any

from django.db import models, transaction
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from paraphrase_engine.errors import InputError
from prefer_web.accounts.models import User, random_code
from prefer_web.core.languages import language_choices

MAX_LISTED_CHARACTERS = 200


def new_join_code() -> str:
    return random_code(8).upper()


class Checking(models.TextChoices):
    """How much a student is told of their mistakes, from most to least."""

    ANSWERS = "answers", _("Underline them, and show corrections with reasons")
    MARKS = "marks", _("Underline them and name their kind, without the answers")
    OFF = "off", _("Do not point them out")


class Classroom(models.Model):
    # Who may open the class. One person may teach here and be a member elsewhere.
    teachers = models.ManyToManyField(User, related_name="taught_classes")
    # The main teacher, who keeps the accounts made here and the studies' raters. Never for access.
    teacher = models.ForeignKey(User, models.PROTECT, related_name="led_classes")
    # It can be read, but takes no new students or work, and its rules no longer bind anyone.
    archived = models.BooleanField(default=False)
    name = models.CharField(_("Name of the class"), max_length=100)
    join_code = models.CharField(max_length=8, unique=True, default=new_join_code)
    joinable = models.BooleanField(_("Students can join with the code"), default=True)
    first_language = models.CharField(
        _("First language"),
        max_length=12,
        choices=language_choices,
        blank=True,
        help_text=_("Suggestions are translated into it, unless a student chooses another."),
    )
    rewriting = models.BooleanField(
        _("Students may have whole sentences rewritten"),
        default=True,
        help_text=_("An assignment can allow less help than its class does."),
    )
    checking = models.CharField(
        _("Likely mistakes"),
        max_length=10,
        choices=Checking,
        default=Checking.ANSWERS,
        help_text=_("A student in several classes gets the least help that any of them allows."),
    )
    protected_terms = models.TextField(
        _("Protected terms"),
        max_length=10_000,
        blank=True,
        help_text=_("One on each line. Corrections and rewrites leave these words as they are."),
    )

    class Meta:
        ordering = ["name", "pk"]

    def __str__(self) -> str:
        return self.name

    @transaction.atomic
    def save(self, *args: Any, **kwargs: Any) -> None:
        is_new = self._state.adding
        super().save(*args, **kwargs)
        if is_new:
            self.teachers.add(self.teacher_id)

    def get_absolute_url(self) -> str:
        return reverse("classes:class", args=[self.pk])

    def require_current(self) -> None:
        if self.archived:
            raise InputError(_("This class is archived, so nothing can be added to it."))


class RosterDetails(models.Model):
    """What a roster said about a student."""

    roster_name = models.CharField(max_length=200, blank=True)
    number = models.CharField(_("Student ID"), max_length=100, blank=True)
    email = models.CharField(max_length=100, blank=True)
    group = models.CharField(
        _("Group"),
        max_length=100,
        blank=True,
        help_text=_("A section or level. A study can balance its arms within each group."),
    )

    class Meta:
        abstract = True


class MembershipQuerySet(models.QuerySet["Membership"]):
    def current(self) -> "MembershipQuerySet":
        return self.filter(classroom__archived=False)


class Membership(RosterDetails):
    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="members")
    student = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    # Whether the student's newest slip was made in this class.
    has_slip = models.BooleanField(default=False)
    joined_at = models.DateTimeField(auto_now_add=True)

    objects = MembershipQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["classroom", "student"], name="member_once")]

    def __str__(self) -> str:
        return self.roster_name or str(self.student)

    @property
    def class_name(self) -> str:
        return self.classroom.name


class FormerMember(RosterDetails):
    """Kept when a student is removed or a class deleted, so that a roster finds their account."""

    teacher = models.ForeignKey(User, models.CASCADE, related_name="+")
    student = models.ForeignKey(User, models.CASCADE, related_name="former_memberships")
    classroom = models.ForeignKey(
        Classroom, models.SET_NULL, null=True, related_name="former_members"
    )
    class_name = models.CharField(max_length=100)

    def __str__(self) -> str:
        return self.roster_name


class ListedPhrase(models.Model):
    """An entry of a class's own list. Both sides are look-up keys."""

    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="listed_phrases")
    phrase = models.CharField(max_length=MAX_LISTED_CHARACTERS)
    paraphrase = models.CharField(max_length=MAX_LISTED_CHARACTERS)
    weight = models.FloatField(default=1)

    class Meta:
        ordering = ["phrase", "-weight", "pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["classroom", "phrase", "paraphrase"], name="listed_once"
            )
        ]

    def __str__(self) -> str:
        return f"{self.phrase} → {self.paraphrase}"
