"""Waitress, set up for Prefer."""

import socket
from copy import copy

from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.sessions.backends.db import SessionStore
from django.db import connection
from django.http import HttpRequest, parse_cookie
from django.urls import reverse
from waitress import create_server
from waitress.adjustments import Adjustments
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser

from prefer_web.runtime.workers import MAX_WAITING
from prefer_web.wsgi import application

# The threads beyond those that wait for workers keep saves quick when no worker answers.
THREADS = MAX_WAITING + 12
MAX_REQUEST_BYTES = 32 * 1024**2
MAX_ADMIN_REQUEST_BYTES = 8 * 1024**3


class _Parser(HTTPRequestParser):
    """Waitress stores a whole request before Django sees it, so only admins may send a corpus."""

    adj: Adjustments

    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        large = self.content_length >= MAX_REQUEST_BYTES
        if (large or self.chunked) and _is_admin(self.headers.get("COOKIE", "")):
            self.adj = copy(self.adj)
            self.adj.max_request_body_size = MAX_ADMIN_REQUEST_BYTES


class _Channel(HTTPChannel):
    parser_class = _Parser


def _is_admin(cookies: str) -> bool:
    request = HttpRequest()
    request.session = SessionStore(parse_cookie(cookies).get(settings.SESSION_COOKIE_NAME))
    try:
        return getattr(get_user(request), "is_admin", False)
    finally:
        connection.close()


def serve(listener: socket.socket) -> None:
    # Imports the views now, so that the first visitor does not wait for them.
    reverse("readyz")
    proxy = {"trusted_proxy": "*", "trusted_proxy_headers": "x-forwarded-for x-forwarded-proto"}
    server = create_server(
        application,
        sockets=[listener],
        threads=THREADS,
        connection_limit=900,
        channel_timeout=30,
        asyncore_use_poll=True,
        max_request_body_size=MAX_REQUEST_BYTES,
        ident="Prefer",
        **(proxy if settings.BEHIND_HTTPS_PROXY else {}),
    )
    server.channel_class = _Channel
    server.run()
