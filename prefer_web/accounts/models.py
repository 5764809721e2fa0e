import secrets
from datetime import timedelta
from typing import ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.db.models.functions import Lower
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from prefer_web.languages import language_choices

# Nothing that is easily misread on a board or a printed slip: no i, l, o, 0 or 1.
CLEAR_CHARACTERS = "abcdefghjkmnpqrstuvwxyz23456789"
INVITATION_LIFETIME = timedelta(days=7)


def random_code(length: int) -> str:
    return "".join(secrets.choice(CLEAR_CHARACTERS) for _position in range(length))


def new_join_code() -> str:
    return random_code(8).upper()


def new_token() -> str:
    return secrets.token_urlsafe(24)


class Role(models.TextChoices):
    ADMIN = "admin", _("Admin")
    TEACHER = "teacher", _("Teacher")
    RATER = "rater", _("Rater")
    STUDENT = "student", _("Student")


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        # Phones capitalise the first letter.
        return self.get(username__iexact=username)


class User(AbstractBaseUser):
    username = models.CharField(_("Username"), max_length=150, unique=True)
    name = models.CharField(_("Name"), max_length=200, blank=True)
    role = models.CharField(max_length=10, choices=Role, default=Role.STUDENT)
    first_language = models.CharField(
        _("First language"), max_length=12, choices=language_choices, blank=True
    )
    joined_at = models.DateTimeField(auto_now_add=True)
    created_by = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")

    objects: ClassVar[UserManager] = UserManager()
    USERNAME_FIELD = "username"

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Lower("username"),
                name="username_unique_in_any_case",
                violation_error_message=_("Someone already has this username."),
            )
        ]

    def __str__(self) -> str:
        return self.name or self.username

    @property
    def is_admin(self) -> bool:
        return self.role == Role.ADMIN

    @property
    def teaches(self) -> bool:
        return self.role in (Role.ADMIN, Role.TEACHER)


class Classroom(models.Model):
    teacher = models.ForeignKey(User, models.PROTECT, related_name="taught_classes")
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
        help_text=_("Suggestions for words and phrases are always on."),
    )
    protected_terms = models.TextField(
        _("Protected terms"),
        max_length=10_000,
        blank=True,
        help_text=_("One on each line. A rewritten sentence keeps these words as they are."),
    )

    class Meta:
        ordering = ["name", "pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("accounts:class", args=[self.pk])


class Membership(models.Model):
    """A student in a class, with what the roster said about them."""

    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="members")
    student = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    roster_name = models.CharField(max_length=200, blank=True)
    number = models.CharField(_("Student ID"), max_length=100, blank=True)
    email = models.CharField(max_length=100, blank=True)
    group = models.CharField(
        _("Group"),
        max_length=100,
        blank=True,
        help_text=_("A section or level. A study can balance its arms within each group."),
    )
    joined_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["classroom", "student"], name="member_once")]

    def __str__(self) -> str:
        return self.roster_name or str(self.student)


class HandIn(models.Model):
    """A copy of an essay as it was handed in. Later edits stay private."""

    member = models.ForeignKey(Membership, models.CASCADE, related_name="hand_ins")
    # A foreign key would make this app and the writing app depend on each other.
    essay_id = models.PositiveBigIntegerField(null=True)
    title = models.CharField(max_length=200)
    text = models.TextField()
    # {"original", "replacement", "start", "end"}; no offsets if the words have changed since.
    accepted = models.JSONField(default=list)
    handed_in_at = models.DateTimeField(auto_now=True)

    class Meta:
        ordering = ["-handed_in_at"]
        constraints = [
            models.UniqueConstraint(fields=["member", "essay_id"], name="handed_in_once")
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("accounts:hand_in", args=[self.pk])


@receiver(post_delete, sender="writing.Essay")
def _detach_hand_ins(instance: models.Model, **details: object) -> None:
    """The copies outlive the essay, whose number a restored database may give out again."""
    HandIn.objects.filter(essay_id=instance.pk).update(essay_id=None)


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def valid(self) -> "InvitationQuerySet":
        return self.filter(created_at__gt=timezone.now() - INVITATION_LIFETIME)


class Invitation(models.Model):
    """A link that makes one account, and is deleted when used."""

    token = models.CharField(max_length=40, unique=True, default=new_token)
    name = models.CharField(_("Name"), max_length=200)
    role = models.CharField(
        _("Role"),
        max_length=10,
        choices=[(role.value, role.label) for role in (Role.TEACHER, Role.RATER, Role.ADMIN)],
        default=Role.TEACHER,
    )
    invited_by = models.ForeignKey(User, models.CASCADE, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    objects = InvitationQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("accounts:invitation", args=[self.token])


class Guess(models.Model):
    """A recent try at a password or a join code, not known to be right. `key` is a keyed hash."""

    key = models.CharField(max_length=64, db_index=True)
    made_at = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return self.key
