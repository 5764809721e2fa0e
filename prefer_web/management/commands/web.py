from typing import Any

from django.core.management import CommandParser

from prefer_web.cli import PreferCommand
from prefer_web.runtime import webserver
from prefer_web.runtime.address import add_address_options, listen


class Command(PreferCommand):
    help = "Runs one more web process, without the scheduler or workers that `serve` starts."

    def add_arguments(self, parser: CommandParser) -> None:
        add_address_options(parser)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        webserver.serve(listen(host, port))
