"""The one-time link that makes the first admin, so that no default password exists."""

from datetime import timedelta

from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.core import signing
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from prefer_web.accounts.forms import NewUserForm
from prefer_web.accounts.hooks import welcome
from prefer_web.accounts.models import Role, User

LINK_LIFETIME = timedelta(days=1)
_SALT = "first admin"


def _admin_exists() -> bool:
    return User.objects.filter(role=Role.ADMIN).exists()


def setup_path() -> str | None:
    """The link's path, for as long as there is no admin."""
    if _admin_exists():
        return None
    return reverse("accounts:setup", args=[signing.dumps("", salt=_SALT)])


def _link_works(token: str) -> bool:
    try:
        signing.loads(token, salt=_SALT, max_age=LINK_LIFETIME)
    except signing.BadSignature:
        return False
    return not _admin_exists()


@login_not_required
@transaction.atomic
def setup(request: HttpRequest, token: str) -> HttpResponse:
    if not _link_works(token):
        return render(request, "accounts/setup_used.html", status=404)
    form = NewUserForm(request.POST or None, instance=User(role=Role.ADMIN))
    if not form.is_valid():
        return render(request, "accounts/setup.html", {"form": form})
    admin = form.save()
    login(request, admin)
    return redirect(welcome(admin))
