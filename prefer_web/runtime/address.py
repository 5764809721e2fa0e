"""Where the web server listens."""

import socket
from urllib.parse import urlsplit

from django.conf import settings
from django.core.management import CommandParser

from paraphrase_engine.errors import InputError


def add_address_options(parser: CommandParser) -> None:
    on_lan = bool(settings.PUBLIC_URL) and not settings.BEHIND_HTTPS_PROXY
    port = (urlsplit(settings.PUBLIC_URL).port or 80) if on_lan else 8000
    host = "0.0.0.0" if on_lan else "127.0.0.1"
    parser.add_argument("--port", type=int, default=port, help=f"default: {port}")
    parser.add_argument("--host", default=host, help=f"address to listen on; default: {host}")


def listen(host: str, port: int) -> socket.socket:
    if not 0 < port < 65536:
        raise InputError("The port must be between 1 and 65535.")
    try:
        return socket.create_server((host, port), backlog=1024)
    except OSError as error:
        raise InputError(
            f"Cannot listen on {host}, port {port}: {error.strerror}. Choose another with --port."
        ) from error
