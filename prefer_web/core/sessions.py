"""Sign-ins end when idle, since Chrome restores even a session cookie at its next start."""

from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.contrib.sessions.backends import db
from django.contrib.sessions.middleware import SessionMiddleware
from django.contrib.sessions.models import Session
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from prefer_web.core.middleware import sent_by_script

# So that a class's saves do not each write twice.
RENEWED_EVERY = timedelta(minutes=1)


def _full_term() -> datetime:
    return timezone.now() + timedelta(seconds=settings.SESSION_COOKIE_AGE)


class SessionStore(db.SessionStore):
    _expires_at: datetime | None = None

    def load(self) -> dict[str, Any]:
        stored = self._get_session_from_db()  # type: ignore[attr-defined]
        self._expires_at = stored and stored.expire_date
        return self.decode(stored.session_data) if stored else {}

    def renew(self) -> None:
        """Writes the date alone: saving the data would undo a request that ran beside this one."""
        if self._expires_at and abs(_full_term() - self._expires_at) > RENEWED_EVERY:
            # On a full disk, pages can still be read.
            with suppress(OperationalError):
                Session.objects.filter(pk=self.session_key).update(expire_date=_full_term())


class IdleSessions(SessionMiddleware):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        # Pages refresh themselves, and retry what was refused, with nobody there.
        unattended = request.method == "GET" or response.status_code >= 400
        if isinstance(request.session, SessionStore) and not (
            unattended and sent_by_script(request)
        ):
            request.session.renew()
        return super().process_response(request, response)


def forget_idle_sessions() -> None:
    SessionStore.clear_expired()
    # These were opened while the limit was longer.
    Session.objects.filter(expire_date__gt=_full_term()).update(expire_date=_full_term())
