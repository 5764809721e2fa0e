"""The few pages that a platform may frame. They show nothing private, and need no sign-in."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from prefer_web.accounts.views.slips import public_address
from prefer_web.core.middleware import CONTENT_SECURITY_POLICY
from prefer_web.lti.protocol.addresses import Site

# Canvas serves its pages, and takes its forms, on other hosts than the registered ones.
_POLICY = CONTENT_SECURITY_POLICY.replace("frame-ancestors 'none'", "frame-ancestors *").replace(
    "form-action 'self'", "form-action *"
)


def site_of(request: HttpRequest) -> Site:
    return Site(public_address(request))


def is_framed(request: HttpRequest) -> bool:
    return request.headers.get("Sec-Fetch-Dest") in ("iframe", "frame")


def render_for_frame(
    request: HttpRequest, template: str, context: dict[str, Any], status: int = 200
) -> HttpResponse:
    response = render(request, template, context, status=status)
    response["Content-Security-Policy"] = _POLICY
    response.xframe_options_exempt = True
    return response


def keeps_opener(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """A deep link's answer goes back through the frame that opened this window."""

    @wraps(view)
    def kept(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        response = view(request, **kwargs)
        response["Cross-Origin-Opener-Policy"] = "unsafe-none"
        return response

    return kept
