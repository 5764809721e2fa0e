from typing import cast

from django.http import Http404, HttpRequest

from prefer_web.accounts.models import User


def signed_in(request: HttpRequest) -> User:
    """The request's user. The middleware has already turned away everyone else."""
    return cast(User, request.user)


def require_admin(request: HttpRequest) -> User:
    user = signed_in(request)
    if not user.is_admin:
        raise Http404
    return user
