"""A full disk or an absent database is no fault in the code, and passes: it answers 503."""

import errno
import sqlite3
import sys

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views import defaults
from psycopg2.errors import DiskFull


def disk_is_full(error: BaseException | None) -> bool:
    if error is None:
        return False
    return (
        isinstance(error, DiskFull)
        or getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
        or getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT)
        or disk_is_full(error.__cause__ or error.__context__)
    )


def server_error(request: HttpRequest) -> HttpResponse:
    """Django calls this while it handles the exception, whether a view or middleware raised it."""
    error = sys.exception()
    if disk_is_full(error):
        message = _("The server’s disk is full, so nothing can be saved now. Tell an admin.")
    elif isinstance(error, OperationalError):
        message = _("The server cannot use its database now. Try again in a minute.")
    else:
        return defaults.server_error(request)
    headers = {"Retry-After": "60"}
    if "X-Requested-With" in request.headers:
        return JsonResponse({"message": message}, status=503, headers=headers)
    # Without the request, so that nothing asks the database who is signed in.
    page = render_to_string("503.html", {"message": message})
    return HttpResponse(page, status=503, headers=headers)
