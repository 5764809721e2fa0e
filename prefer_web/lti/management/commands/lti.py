import json
import sys
from typing import Any

from django.conf import settings
from django.core.management import CommandParser

from paraphrase_engine.errors import InputError
from prefer_web.cli import PreferCommand
from prefer_web.lti.forms import PlatformForm
from prefer_web.lti.protocol.addresses import Site

LOCAL_ADDRESS = "http://127.0.0.1:8000"
# By the form's field.
OPTIONS = {
    "issuer": ("--issuer", "URL"),
    "client_id": ("--client-id", "ID"),
    "deployment_ids": ("--deployment", "ID"),
    "auth_url": ("--auth-url", "URL"),
    "token_url": ("--token-url", "URL"),
    "keyset_url": ("--keyset-url", "URL"),
}


class Command(PreferCommand):
    help = "Registers a learning platform, such as Moodle or Canvas."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_subparsers(dest="action", required=True).add_parser(
            "add", help="register a platform, or give a registered one another deployment"
        )
        for field, (option, kind) in OPTIONS.items():
            add.add_argument(option, dest=field, metavar=kind, required=True, type=str.strip)
        add.add_argument("--json", action="store_true")

    def handle(self, *args: Any, **options: Any) -> None:
        form = PlatformForm.adding({field: options[field] for field in OPTIONS})
        for field, (option, _kind) in OPTIONS.items():
            if faults := form.errors.get(field, None if options[field] else ["It is empty."]):
                raise InputError(f"{option}: {faults[0]}")
        form.save()
        if not settings.PUBLIC_URL:
            print("PREFER_URL is not set, so these work only on this computer.", file=sys.stderr)
        site = Site(settings.PUBLIC_URL or LOCAL_ADDRESS)
        urls = {name: getattr(site, name) for name in ("login_url", "launch_url", "keyset_url")}
        lines = (f"{name}: {url}" for name, url in urls.items())
        self.stdout.write(json.dumps(urls) if options["json"] else "\n".join(lines))
