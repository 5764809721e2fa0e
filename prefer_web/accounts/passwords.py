"""Accounts that someone else makes, and the slips that carry their passwords."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.contrib.auth.hashers import PBKDF2PasswordHasher, make_password
from django.db import transaction
from django.db.models.functions import Lower
from django.utils.text import slugify
from django.utils.translation import gettext as _

from paraphrase_engine.errors import InputError
from prefer_web.accounts.locks import accounts_locked
from prefer_web.accounts.models import PasswordReset, User, random_code


class SlipHasher(PBKDF2PasswordHasher):
    """Quick, so that a roster of thousands imports at once.

    That is safe only because these passwords are random (59 bits). Django stores each one again
    with the usual hasher at its first use.
    """

    algorithm = "slip_pbkdf2_sha256"
    iterations = 1000


@dataclass(frozen=True)
class Slip:
    """Shown once. The password is stored only as its hash."""

    user: User
    password: str


def _give_password(user: User) -> Slip:
    password = "-".join(random_code(4) for _ in range(3))
    user.password = make_password(password, hasher=SlipHasher())
    return Slip(user, password)


@transaction.atomic
def reset_passwords(users: Iterable[User], *, by: User | None) -> list[Slip]:
    """This also signs them out everywhere. `by` is None for a command on the server."""
    users = list(users)
    if by and not all(map(by.may_reset, users)):
        raise InputError(_("Only whoever made this account, or an admin, can reset its password."))
    slips = [_give_password(user) for user in users]
    User.objects.bulk_update(users, ["password"], batch_size=200)
    made_by = by.name_and_username if by else ""
    PasswordReset.objects.bulk_create(PasswordReset(user=user, made_by=made_by) for user in users)
    return slips


@accounts_locked()
def create_accounts(users: Sequence[User]) -> list[Slip]:
    slips = [_give_password(user) for user in users]
    _create(users)
    return slips


@accounts_locked()
def create_without_passwords(users: Sequence[User]) -> None:
    """For people whom a learning platform signs in."""
    for user in users:
        user.set_unusable_password()
    _create(users)


def _create(users: Sequence[User]) -> None:
    """Each user's `username` is a wish: it is made easy to type, and numbered if taken."""
    taken = set(User.objects.values_list(Lower("username"), flat=True))
    last_numbers: dict[str, int] = {}
    for user in users:
        user.username = stem = slugify(user.username)[:40] or str(user.role)
        while user.username in taken:
            last_numbers[stem] = last_numbers.get(stem, 1) + 1
            user.username = f"{stem}-{last_numbers[stem]}"
        taken.add(user.username)
    User.objects.bulk_create(users)
