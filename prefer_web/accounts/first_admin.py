"""The one-time link that makes the first admin, so that no default password exists."""

from contextlib import suppress
from datetime import timedelta

from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from prefer_web.accounts.forms import LinkUsed, NewUserForm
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


def _require_first(admin: User) -> None:
    if User.objects.filter(role=Role.ADMIN).exclude(pk=admin.pk).exists():
        raise LinkUsed


@login_not_required
def setup(request: HttpRequest, token: str) -> HttpResponse:
    with suppress(LinkUsed):
        if _link_works(token):
            form = NewUserForm(request.POST or None, instance=User(role=Role.ADMIN))
            if admin := form.register(_require_first):
                login(request, admin)
                return redirect(welcome(admin))
            return render(request, "accounts/setup.html", {"form": form})
    return render(request, "accounts/setup_used.html", status=404)
