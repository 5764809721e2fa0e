import secrets
from datetime import timedelta
from typing import ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.db.models.functions import Lower
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from prefer_web.core.languages import language_choices

# Nothing that is easily misread on a board or a printed slip: no i, l, o, 0 or 1.
CLEAR_CHARACTERS = "abcdefghjkmnpqrstuvwxyz23456789"
INVITATION_LIFETIME = timedelta(days=7)


def random_code(length: int) -> str:
    return "".join(secrets.choice(CLEAR_CHARACTERS) for _position in range(length))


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
