from typing import cast

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from prefer_web.accounts.models import Classroom, User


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


def taught_class(request: HttpRequest, class_id: int) -> Classroom:
    """Not even an admin sees another teacher's class."""
    return get_object_or_404(Classroom, pk=class_id, teacher=require_teacher(request))
