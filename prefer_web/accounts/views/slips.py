from collections.abc import Sequence

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render, resolve_url

from prefer_web.accounts.models import Classroom
from prefer_web.accounts.passwords import Slip


def site_address(request: HttpRequest) -> str:
    """What other people type, even if this page was opened on the server itself."""
    return settings.PUBLIC_URL or request.build_absolute_uri("/").rstrip("/")


def show_slips(request: HttpRequest, slips: Sequence[Slip], back: Classroom | str) -> HttpResponse:
    context = {
        "slips": slips,
        "address": site_address(request),
        "back": resolve_url(back),
        "local_only": not settings.PUBLIC_URL,
    }
    return render(request, "accounts/slips.html", context)
