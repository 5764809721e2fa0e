"""The school's own model server. See docs/model-server.md."""

import os
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured


def _base_url(given: str) -> str:
    """From the server's root, its "/v1", or the whole address of its chat completions."""
    try:
        parts = urlsplit(given)
        is_address = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_address = False
    if not is_address or parts.username or parts.query or parts.fragment:
        raise ImproperlyConfigured(
            "PREFER_CHAT_URL must look like http://models.example.org:8080/v1. "
            "A key belongs in PREFER_CHAT_KEY."
        )
    path = parts.path.rstrip("/").removesuffix("/chat/completions") or "/v1"
    return parts._replace(path=path).geturl()


_given, CHAT_MODEL, CHAT_KEY = (
    os.environ.get(f"PREFER_CHAT_{name}", "").strip() for name in ("URL", "MODEL", "KEY")
)
CHAT_URL = _given and _base_url(_given)
if CHAT_URL and not CHAT_MODEL:
    raise ImproperlyConfigured(
        "With PREFER_CHAT_URL, name the server's model in PREFER_CHAT_MODEL."
    )
if not (CHAT_KEY.isascii() and CHAT_KEY.isprintable()):
    raise ImproperlyConfigured("PREFER_CHAT_KEY must be one line of ASCII.")
