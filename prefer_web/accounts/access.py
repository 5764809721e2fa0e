from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponseBase

from prefer_web.accounts.hooks import help_refusal
from prefer_web.accounts.models import User


def signed_in(request: HttpRequest) -> User:
    """The request's user. The middleware has already turned away everyone else."""
    return cast(User, request.user)


def require_admin(request: HttpRequest) -> User:
    user = signed_in(request)
    if not user.is_admin:
        raise Http404
    return user


def require_teacher(request: HttpRequest) -> User:
    user = signed_in(request)
    if not user.teaches:
        raise Http404
    return user


def gives_help(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    """Refused while the user sits a timed test."""

    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        if refusal := help_refusal(signed_in(request)):
            raise PermissionDenied(refusal)
        return view(request, **kwargs)

    return guarded
