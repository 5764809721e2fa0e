from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from paraphrase_engine.errors import InputError
from prefer_web.cli import PreferCommand
from prefer_web.studies.background import identity_warning
from prefer_web.studies.models import Study


class Command(PreferCommand):
    help = "Exports a closed study, as the teacher's button does."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug", help="the study's name in its address")
        parser.add_argument("--output", type=Path, required=True, help="a .zip or .xlsx file")
        parser.add_argument("--with-names", action="store_true", help="add names and student IDs")
        parser.add_argument(
            "--without-background", action="store_true", help="leave out the background answers"
        )

    def handle(self, *args: Any, slug: str, output: Path, with_names: bool, **options: Any) -> None:
        kind = output.suffix.lower().removeprefix(".")
        if kind not in ("zip", "xlsx"):
            raise InputError("The output's name must end in .zip or .xlsx.")
        study = Study.objects.filter(slug=slug).first()
        if study is None:
            known = ", ".join(Study.objects.values_list("slug", flat=True)[:20]) or "none"
            raise InputError(f"No study is named {slug!r}. Studies: {known}.")
        from prefer_web.studies.export.files import export

        background = not options["without_background"]
        content = export(study, kind, by=None, with_names=with_names, with_background=background)
        try:
            output.write_bytes(content)
        except OSError as error:
            raise InputError(f"Cannot write {output}: {error.strerror}.") from error
        if background and (warning := identity_warning(study)):
            self.stderr.write(warning)
        self.stdout.write(f"Wrote {output}")
