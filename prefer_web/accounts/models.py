from typing import ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.db.models.functions import Lower
from django.utils.translation import gettext_lazy as _

from prefer_web.languages import language_choices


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
