import secrets
from datetime import timedelta
from typing import ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.db.models.functions import Lower
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

from prefer_web.accounts.names import loose_spelling
from prefer_web.core.languages import language_choices

# Nothing that is easily misread on a board or a printed slip: no i, l, o, 0 or 1.
CLEAR_CHARACTERS = "abcdefghjkmnpqrstuvwxyz23456789"
INVITATION_LIFETIME = timedelta(days=7)
USERNAME_TAKEN = _("Someone already has this username.")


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
    def named(self, username: str) -> "User | None":
        """In any case, since phones capitalise the first letter."""
        if username.isascii():
            return self.filter(username__iexact=username).first()
        # SQLite knows the case of A to Z alone, so it may even hold both "Åsa" and "åsa".
        others = self.filter(username__regex="[^ -~]").values_list("username", flat=True)
        spellings = [other for other in others if other.lower() == username.lower()]
        return self.filter(username__in=[username] if username in spellings else spellings).first()

    def get_by_natural_key(self, username: str | None) -> "User":
        if user := self.named(username or ""):
            return user
        raise self.model.DoesNotExist

    def search(self, wanted: str) -> list["User"]:
        """By username. Compared here, because SQLite knows neither accents nor their capitals."""
        words = loose_spelling(wanted).replace(",", " ").split()
        spelt = ((user, loose_spelling(f"{user.name} {user.username}")) for user in self.all())
        found = (user for user, names in spelt if all(word in names for word in words))
        return sorted(found, key=lambda user: user.username)


class User(AbstractBaseUser):
    username = models.CharField(_("Username"), max_length=150, unique=True)
    name = models.CharField(_("Name"), max_length=200, blank=True)
    role = models.CharField(max_length=10, choices=Role, default=Role.STUDENT)
    first_language = models.CharField(
        _("First language"), max_length=12, choices=language_choices, blank=True
    )
    joined_at = models.DateTimeField(auto_now_add=True)
    # Also the teacher whose code made the account, or to whom its maker's class was handed over.
    created_by = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")

    objects: ClassVar[UserManager] = UserManager()
    USERNAME_FIELD = "username"

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Lower("username"),
                name="username_unique_in_any_case",
                violation_error_message=USERNAME_TAKEN,
            )
        ]

    def __str__(self) -> str:
        return self.name or self.username

    @property
    def name_and_username(self) -> str:
        """Anyone can take any name, but a username is one person's."""
        return f"{self.name} ({self.username})" if self.name else self.username

    @property
    def is_admin(self) -> bool:
        return self.role == Role.ADMIN

    @property
    def teaches(self) -> bool:
        return self.role in (Role.ADMIN, Role.TEACHER)

    def may_reset(self, other: "User") -> bool:
        """A new password opens every private essay, so being someone's teacher is not enough."""
        made = self.teaches and other.created_by_id == self.pk and not other.teaches
        return self.is_admin or made


class PasswordReset(models.Model):
    """Someone gave this account a new password. Its owner sees who, and when."""

    user = models.ForeignKey(User, models.CASCADE, related_name="password_resets")
    # As text, so that no new name or deleted account hides it. Empty for a command on the server.
    made_by = models.CharField(max_length=360, blank=True)
    made_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return _("%(who)s gave your account a new password on %(when)s.") % {
            "who": self.made_by or _("An admin"),
            "when": date_format(timezone.localtime(self.made_at), "j M Y, H:i"),
        }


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
