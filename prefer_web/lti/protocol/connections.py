"""Requests to a platform: only to safe addresses, and never for long."""

import time
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from threading import Thread
from typing import Any

import requests
from django.utils.translation import gettext as _
from pylti1p3.exception import LtiException, LtiServiceException
from urllib3.exceptions import HTTPError

from prefer_web.lti.protocol.addresses import is_safe

WHILE_A_PAGE_WAITS_SECONDS = 4
MAX_REPLY_BYTES = 20 * 1024**2


class PlatformFault(Exception):
    """Its message is for people. `status` is the reply's, if it was an error."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


class Silence(PlatformFault):
    """No reply came, or not in time."""


class Connection(requests.Session):
    def __init__(self, seconds: float = WHILE_A_PAGE_WAITS_SECONDS) -> None:
        super().__init__()
        self.seconds = seconds
        self.headers["User-Agent"] = "Prefer"

    def request(self, *args: Any, **kwargs: Any) -> requests.Response:
        """In a thread, since a socket's timeout bounds neither DNS nor a reply that trickles."""
        kwargs |= {"timeout": self.seconds, "stream": True}
        reply: Future[requests.Response] = Future()
        ask, deadline = super().request, time.monotonic() + self.seconds

        def fetch() -> None:
            try:
                with ask(*args, **kwargs) as response:
                    response._content = _body(response, deadline)
                reply.set_result(response)
            except Exception as error:
                reply.set_exception(error)

        Thread(target=fetch, daemon=True).start()
        return reply.result(self.seconds)

    def send(self, request: requests.PreparedRequest, **kwargs: Any) -> requests.Response:
        """Each redirect comes through here too."""
        if not is_safe(request.url or ""):
            raise PlatformFault(_("The platform gave an address that is not HTTPS."))
        return super().send(request, **kwargs)


def _body(response: requests.Response, deadline: float) -> bytes:
    body = bytearray()
    while piece := response.raw.read1(2**16, decode_content=True):
        body += piece
        if time.monotonic() > deadline:
            raise TimeoutError
        if len(body) > MAX_REPLY_BYTES:
            raise PlatformFault(_("The platform’s reply is too large."))
    return bytes(body)


@contextmanager
def faults_named() -> Iterator[None]:
    """Whatever goes wrong in asking a platform and reading its reply becomes a PlatformFault."""
    try:
        yield
    except (LtiServiceException, requests.HTTPError) as error:
        if error.response is None or error.response.ok:
            raise _unreadable() from error
        status, url = error.response.status_code, error.response.url.partition("?")[0]
        message = _("The platform answered with error %(status)d at %(url)s.")
        raise PlatformFault(message % {"status": status, "url": url}, status) from error
    except requests.exceptions.SSLError as error:
        raise PlatformFault(_("The platform’s HTTPS certificate is not trusted.")) from error
    # pylti1p3 checks a reply by using it, or with an assert.
    except (LtiException, ValueError, TypeError, KeyError, AttributeError, AssertionError) as error:
        raise _unreadable() from error
    except (OSError, HTTPError) as error:
        raise Silence(_("The platform did not answer.")) from error


def _unreadable() -> PlatformFault:
    return PlatformFault(_("The platform’s reply is not what LTI defines."))
