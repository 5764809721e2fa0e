from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from paraphrase_engine.evaluation.phrase_benchmark import BASELINE, as_shown, run, table
from paraphrase_engine.inference.loader import load_model
from paraphrase_engine.phrases.answers import Method
from paraphrase_engine.training.phrases.benchmark_files import read_benchmark
from prefer_web.cli import PreferCommand
from prefer_web.core.options import count
from prefer_web.library.access import console_progress
from prefer_web.library.suggesters import prepared_suggester
from prefer_web.rewrites.evaluation import add_subcommands

METHODS = [*map(str, reversed(Method)), BASELINE]


class Command(PreferCommand):
    help = "Measures suggestions or rewrites on benchmark files, and prints one table."
    uses_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        subcommands = parser.add_subparsers(required=True, dest="subject")
        phrases = subcommands.add_parser("phrases", help="phrase methods, beside a baseline")
        phrases.add_argument(
            "files", nargs="+", type=Path, help='JSON lines of {"text", "start", "end", "gold"}'
        )
        phrases.add_argument("--method", action="append", choices=METHODS, help="repeatable")
        phrases.add_argument("--source", action="append", metavar="NAME", help="repeatable")
        phrases.add_argument("--limit", type=count, help="so many evenly spaced lines of each file")
        phrases.set_defaults(measure=_phrases)
        add_subcommands(subcommands.add_parser)

    def handle(self, *args: Any, **options: Any) -> None:
        rows = options["measure"](options)
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        for label, *cells in [rows[0], ["-" * width for width in widths], *rows[1:]]:
            padded = [label.ljust(widths[0]), *map(str.rjust, cells, widths[1:])]
            self.stdout.write(f"| {' | '.join(padded)} |")


def _phrases(options: dict[str, Any]) -> list[list[str]]:
    files = [(path.stem, read_benchmark(path, options["limit"])) for path in options["files"]]
    names = options["method"] or METHODS
    costliest = Method.CONTEXT if Method.CONTEXT in names else Method.PRW
    suggester = prepared_suggester(costliest, options["source"])
    methods = {name: as_shown(suggester, Method(name)) for name in names if name != BASELINE}
    with console_progress() as progress:
        if BASELINE in names:
            from paraphrase_engine.evaluation import phrase_baseline

            methods[BASELINE] = load_model(
                phrase_baseline.NAME, lambda folder, _: phrase_baseline.Baseline(folder), progress
            ).answer
        return table([(name, items, run(name, items, methods, progress)) for name, items in files])
