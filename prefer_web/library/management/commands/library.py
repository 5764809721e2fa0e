import json
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.core.management import CommandParser
from django.template.defaultfilters import filesizeformat

from paraphrase_engine.english.spans import MAX_PHRASE_WORDS
from paraphrase_engine.library.builds.request import DEFAULT_PHRASE_WORDS, Request
from paraphrase_engine.library.builds.runner import build_here
from paraphrase_engine.library.builds.starter import own_source_name
from paraphrase_engine.library.overview import Listing, overview
from paraphrase_engine.library.records import Register
from paraphrase_engine.library.store import source_name
from prefer_web.cli import PreferCommand
from prefer_web.library.access import console_progress, library_store
from prefer_web.library.labels import REGISTERS, contents


class Command(PreferCommand):
    help = "Adds, lists and removes the library's sources."
    uses_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        add = actions.add_parser("add", help="build a source from files and switch it on")
        add.add_argument("files", nargs="+", type=Path, metavar="FILE")
        add.add_argument("--name", required=True, help="an existing name gets a new version")
        add.add_argument("--language", default="", help="the language beside English, such as da")
        add.add_argument("--encoding", default="", help="if not Unicode: windows-1252, gb18030, …")
        add.add_argument(
            "--register",
            default="",
            choices=list(map(str, Register)),
            help="the kind of English in its sentences; speech is counted but never shown",
        )
        add.add_argument("--title", default="", help="shown to students beside its examples")
        add.add_argument("--licence", default="")
        add.add_argument("--credit", default="")
        add.add_argument(
            "--phrase-words",
            type=int,
            choices=range(1, MAX_PHRASE_WORDS + 1),
            default=DEFAULT_PHRASE_WORDS,
            help="the longest phrase to take from parallel text",
        )
        listing = actions.add_parser("list", help="show the sources")
        listing.add_argument("--json", action="store_true")
        actions.add_parser("remove", help="delete a source with all its versions").add_argument(
            "name"
        )

    def handle(self, *args: Any, action: str, **options: Any) -> None:
        {"add": self._add, "list": self._list, "remove": self._remove}[action](options)

    def _add(self, options: dict[str, Any]) -> None:
        store, name = library_store(), own_source_name(options["name"])
        given = ("title", "licence", "credit", "language", "encoding", "phrase_words", "register")
        files = tuple(map(str, options["files"]))
        request = Request(name, files, **{option: options[option] for option in given})
        with console_progress() as progress:
            version = build_here(store, request, progress)
        description = store.source(name, version).description
        for note in description.notes:
            print(note, file=sys.stderr)
        if description.register and not request.register:
            kind = REGISTERS[description.register]
            print(f"Kind of English: {kind}. Use --register to say otherwise.", file=sys.stderr)
        if description.skipped_count:
            print(*description.skipped, sep="\n", file=sys.stderr)
            print(f"Bad lines skipped: {description.skipped_count:,}.", file=sys.stderr)
        self.stdout.write(f"Added {name}, version {version}: {contents(description)}.")

    def _list(self, options: dict[str, Any]) -> None:
        library_store().sweep()
        listings = overview(library_store())
        if options["json"]:
            self.stdout.write(json.dumps([_as_json(listing) for listing in listings], indent=2))
            return
        if not listings:
            print("No sources yet. `serve` and `suggest` build the first ones.", file=sys.stderr)
        width = max((len(listing.name) for listing in listings), default=0)
        for listing in listings:
            version = listing.current
            state = "damaged" if version.damaged else "on" if listing.enabled else "off"
            size = filesizeformat(version.size).replace("\xa0", " ")
            self.stdout.write(
                f"{listing.name:{width}}  {state:3}  v{version.number}  {size:>9}  "
                f"{contents(version.description)}"
            )

    def _remove(self, options: dict[str, Any]) -> None:
        name = source_name(options["name"])
        library_store().remove(name)
        self.stdout.write(f"Removed {name}.")


def _as_json(listing: Listing) -> dict[str, Any]:
    return {
        "name": listing.name,
        "enabled": listing.enabled,
        "damaged": listing.current.damaged,
        "version": listing.current.number,
        "versions": [version.number for version in listing.versions],
        "bytes": listing.current.size,
        "used_by": listing.holders,
        **asdict(listing.current.description),
        "register": listing.current.register,
    }
