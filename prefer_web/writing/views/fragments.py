"""Views whose answer is a part of the suggestion panel."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render
from django.utils.translation import gettext as _

from paraphrase_engine.errors import InputError
from prefer_web.accounts.access import signed_in
from prefer_web.runtime.workers import NoAnswer, TooManyRequests, fair_turn

View = Callable[..., HttpResponseBase]


def panel_fragment(view: View) -> View:
    """For a view that asks a worker: takes a fair turn, and turns each refusal into a message."""

    @wraps(view)
    def answering(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        try:
            with fair_turn(signed_in(request).pk):
                return view(request, **kwargs)
        except InputError as mistake:
            status, message = 400, str(mistake)
        except PermissionDenied as refusal:
            status, message = 403, str(refusal)
        except TooManyRequests:
            status, message = 429, _("Prefer is busy. Please try again in a moment.")
        except NoAnswer:
            status = 503
            message = _("Suggestions are not available right now. You can go on writing.")
        response = render(request, "writing/message.html", {"message": message}, status=status)
        # Tells the page that this is a message to show, and not a proxy's or server's error page.
        response["Prefer-Message"] = "true"
        return response

    return answering
