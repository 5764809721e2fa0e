"""A form takes effect once, however often a double click or a reload sends it.

Django masks the CSRF token afresh for each page, so that token, the address and the fields name one
submission. The first request claims the name, and every repeat gets the first one's answer.
"""

import base64
import json
import time
import zlib
from collections.abc import Callable
from dataclasses import asdict, dataclass
from datetime import timedelta
from http.cookies import SimpleCookie

from cryptography.fernet import Fernet
from django.conf import settings
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.shortcuts import render
from django.utils import timezone
from django.utils.crypto import salted_hmac

from prefer_web.core.models import Submission

TOKEN_FIELDS = ("page_token", "csrfmiddlewaretoken")
PATIENCE_SECONDS = 30
KEPT_FOR_A_SESSION = 100
KEPT_WITHOUT_A_SESSION = timedelta(minutes=10)

View = Callable[[HttpRequest], HttpResponse]


def page_token(request: HttpRequest) -> str:
    """What names the page that sent this form. Empty for a script's own request."""
    if request.method != "POST" or "X-Requested-With" in request.headers:
        return ""
    # site.js renews the CSRF token, and moves the page's own to the other field.
    token = next(filter(None, map(request.POST.get, TOKEN_FIELDS)), "")
    return token if len(token) == CSRF_TOKEN_LENGTH else ""


def sent_fields(request: HttpRequest) -> list[tuple[str, list[str]]]:
    return [field for field in request.POST.lists() if field[0] not in TOKEN_FIELDS]


@dataclass(frozen=True)
class Answer:
    status: int
    headers: dict[str, str]
    cookies: str
    content: str
    asked_in_session: str

    def response(self) -> HttpResponse:
        response = HttpResponse(self.content, status=self.status, headers=self.headers)
        response.cookies = SimpleCookie(self.cookies)
        return response


class Sending:
    def __init__(self, request: HttpRequest, token: str) -> None:
        files = [(name, f.name, f.size) for name, files in request.FILES.lists() for f in files]
        identity = json.dumps([token, request.get_full_path(), sent_fields(request), files])
        digest = salted_hmac("submission", identity, algorithm="sha512").digest()
        # Only the first half is stored, so only a repeat of the request can read the answer.
        self.key = digest[:32].hex()
        self.cipher = Fernet(base64.urlsafe_b64encode(digest[32:]))
        self.session_key = request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")

    def keep(self, response: HttpResponse, session_key: str) -> None:
        cookies = response.cookies.output(header="")
        answer = Answer(
            response.status_code, dict(response.headers), cookies, response.text, self.session_key
        )
        sealed = self.cipher.encrypt(zlib.compress(json.dumps(asdict(answer)).encode()))
        Submission.objects.filter(key=self.key).update(answer=sealed, session_key=session_key)
        if session_key:
            own = Submission.objects.filter(session_key=session_key).order_by("-sent_at")
            Submission.objects.filter(key__in=own.values("key")[KEPT_FOR_A_SESSION:]).delete()

    def replay(self, first: Submission) -> HttpResponse | None:
        """Nothing for another session, such as the next person's on a shared computer."""
        sealed = bytes(first.answer or b"")
        answer = Answer(**json.loads(zlib.decompress(self.cipher.decrypt(sealed))))
        same_browser = self.session_key in (answer.asked_in_session, first.session_key)
        ended = first.session_key and not _live_sessions().filter(pk=first.session_key).exists()
        return answer.response() if same_browser and not ended else None


def once_only(get_response: View) -> View:
    """Stands outside the session and CSRF middleware, because signing in changes both cookies."""

    def answer_first(request: HttpRequest, sending: Sending) -> HttpResponse:
        response = get_response(request)
        if _took_effect(request, response):
            sending.keep(response, request.session.session_key or "")
        else:
            Submission.objects.filter(key=sending.key).delete()
        return response

    def middleware(request: HttpRequest) -> HttpResponse:
        if not (token := page_token(request)):
            return get_response(request)
        sending, deadline = Sending(request, token), time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            first, claimed = Submission.objects.get_or_create(key=sending.key)
            if claimed:
                return answer_first(request, sending)
            if first.answer is not None:
                return sending.replay(first) or get_response(request)
            time.sleep(0.05)
        return render(request, "already_sent.html", status=409)

    return middleware


def _took_effect(request: HttpRequest, response: HttpResponse) -> bool:
    """After a refusal, a download or a fragment, sending the same page's form again is meant."""
    if response.status_code >= 400 or response.has_header("Content-Disposition"):
        return False
    return "HX-Request" not in request.headers or response.has_header("HX-Redirect")


def _live_sessions() -> QuerySet[Session]:
    return Session.objects.filter(expire_date__gt=timezone.now())


def forget_old_submissions() -> None:
    old = Submission.objects.filter(sent_at__lt=timezone.now() - KEPT_WITHOUT_A_SESSION)
    old.exclude(session_key__in=_live_sessions().values("pk")).delete()
