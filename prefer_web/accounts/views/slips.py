from collections.abc import Sequence

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render, resolve_url

from prefer_web.accounts.passwords import Slip


def public_address(request: HttpRequest) -> str:
    """What other people type, even if this page was opened on the server itself."""
    return settings.PUBLIC_URL or request.build_absolute_uri("/").rstrip("/")


def address_context(request: HttpRequest) -> dict[str, object]:
    return {"address": public_address(request), "local_only": not settings.PUBLIC_URL}


def show_slips(request: HttpRequest, slips: Sequence[Slip], back: str) -> HttpResponse:
    context = {"slips": slips, "back": resolve_url(back), **address_context(request)}
    return render(request, "accounts/slips.html", context)
