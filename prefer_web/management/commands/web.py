from typing import Any

import waitress
from django.conf import settings
from django.core.management import CommandParser
from django.urls import reverse

from prefer_web.address import add_address_options, listen
from prefer_web.cli import PreferCommand

# Most threads only wait for a worker. Each may hold a database connection.
THREADS = 40


class Command(PreferCommand):
    help = "Runs the web server alone."

    def add_arguments(self, parser: CommandParser) -> None:
        add_address_options(parser)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        from prefer_web.wsgi import application

        # Imports the views now, so that the first visitor does not wait for them.
        reverse("readyz")
        proxy = {"trusted_proxy": "*", "trusted_proxy_headers": "x-forwarded-for x-forwarded-proto"}
        waitress.serve(
            application,
            sockets=[listen(host, port)],
            threads=THREADS,
            connection_limit=900,
            channel_timeout=30,
            asyncore_use_poll=True,
            max_request_body_size=8 * 1024**3,
            ident="Prefer",
            **(proxy if settings.BEHIND_HTTPS_PROXY else {}),
        )
