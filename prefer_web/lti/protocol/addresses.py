"""Our addresses, and which of a platform's we accept."""

from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

from django.core.exceptions import ValidationError
from django.urls import reverse
from django.utils.translation import gettext as _
from urllib3.util import parse_url


@dataclass(frozen=True)
class Site:
    """Prefer, as a platform and its users reach it."""

    address: str

    @property
    def login_url(self) -> str:
        return self.address + reverse("lti:login")

    @property
    def launch_url(self) -> str:
        return self.address + reverse("lti:launch")

    @property
    def keyset_url(self) -> str:
        return self.address + reverse("lti:keyset")

    def holds(self, url: str) -> bool:
        return origin(url) is not None and origin(url) == origin(self.address)


def origin(url: str) -> tuple[str, str, int] | None:
    """None unless it is a web address whose host every parser reads alike."""
    try:
        parts, as_requested = urlsplit(url), parse_url(url)
        port = parts.port or {"http": 80, "https": 443}.get(parts.scheme, 0)
    except ValueError:
        return None
    is_plain = url.isprintable() and not {" ", "\\"} & set(url) and "@" not in parts.netloc
    if parts.scheme in ("http", "https") and parts.hostname and as_requested.host and is_plain:
        return parts.scheme, parts.hostname, port
    return None


def is_safe(url: str) -> bool:
    found = origin(url)
    return found is not None and (found[0] == "https" or _is_loopback(found[1]))


def validate_safe(url: str) -> None:
    if not is_safe(url):
        raise ValidationError(_("Give a whole address that starts with https://."))


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
