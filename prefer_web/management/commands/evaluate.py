import tempfile
from argparse import ArgumentParser
from dataclasses import replace
from pathlib import Path
from typing import Any

from django.conf import settings

from paraphrase_engine.evaluation.phrase_benchmark import BASELINE, as_shown, run, table
from paraphrase_engine.inference.loader import load_model
from paraphrase_engine.inference.snapshots import whole_snapshot
from paraphrase_engine.phrases.answers import Method
from paraphrase_engine.phrases.suggester import Suggester
from paraphrase_engine.training.phrases.benchmark_files import read_benchmark
from prefer_web.cli import PreferCommand
from prefer_web.core.options import count
from prefer_web.library.access import console_progress
from prefer_web.library.correctors import prepared_corrector
from prefer_web.library.suggesters import prepared_library, prepared_suggester
from prefer_web.rewrites.evaluation import add_subcommands

METHODS = [*map(str, reversed(Method)), BASELINE]


class Command(PreferCommand):
    help = "Measures suggestions, corrections or rewrites on benchmark files, and prints one table."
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
        mends = subcommands.add_parser("corrections", help="the quick pass, and both passes")
        mends.add_argument(
            "files", nargs="+", type=Path, help='JSON lines of {"text", "corrections"}; a line '
            'without "corrections" is a correct sentence'
        )  # fmt: skip
        mends.add_argument("--mistakes", type=Path, help="spans, with people's corrections as gold")
        mends.add_argument("--phrases", type=Path, help="spans, with paraphrases as gold")
        mends.add_argument("--limit", type=count, help="so many evenly spaced lines of each file")
        mends.add_argument("--cache", type=Path, help="keep the backbone's outputs in this folder")
        mends.set_defaults(measure=_corrections)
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


def _corrections(options: dict[str, Any]) -> list[list[str]]:
    from paraphrase_engine.evaluation import corrections as measures
    from paraphrase_engine.training.corrections.memory import RememberingRedrafter

    limit = options["limit"]
    items = [item for path in options["files"] for item in measures.read_corrected(path, limit)]
    spans = [
        (measure, path.stem, read_benchmark(path, limit))
        for measure, path in (
            (measures.Panel.of_mistakes, options["mistakes"]),
            (measures.Panel.of_paraphrases, options["phrases"]),
        )
        if path
    ]
    suggester = prepared_suggester(Method.CONTEXT) if spans else Suggester(prepared_library())
    both, columns = prepared_corrector(), []
    with tempfile.TemporaryDirectory() as scratch, console_progress() as progress:
        assert both.redrafter
        backbone = whole_snapshot(settings.BACKBONE_MODEL).digest
        redrafter = RememberingRedrafter(
            both.redrafter, options["cache"] or Path(scratch), backbone
        )
        panel, texts = measures.Panel(suggester, progress), [item.text for item in items]
        for corrector in (replace(both, redrafter=None), replace(both, redrafter=redrafter)):
            found = measures.check_each(corrector, suggester.library, texts, progress)
            columns.append(measures.of_sentences(items, found))
            for measure, name, its in spans:
                columns[-1] |= measure(panel, corrector, name, its)
    rows = [[label, *(f"{column[label]:.1f}" for column in columns)] for label in columns[0]]
    return [["", "Quick pass", "Both passes"], *rows]
