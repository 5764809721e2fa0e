import json
import time
from argparse import ArgumentParser
from dataclasses import asdict
from typing import Any

from paraphrase_engine.coach.comparison import compare
from paraphrase_engine.coach.reader import Reader
from paraphrase_engine.coach.report import Meaning
from paraphrase_engine.english.spans import Span
from paraphrase_engine.errors import InputError
from prefer_web.cli import PreferCommand
from prefer_web.coach.readers import prepared_networks
from prefer_web.core.json_lines import answer_lines


class Command(PreferCommand):
    help = "Compare attempts at a paraphrase with their sources."
    uses_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--jsonl", action="store_true", help='answer lines of {"source", "attempt"}'
        )
        parser.add_argument(
            "--protect", action="append", default=[], metavar="TERM", help="no copying; repeatable"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if not options["jsonl"]:
            raise InputError('Give --jsonl, and lines of {"source", "attempt"} on standard input.')
        self.networks, self.protected = prepared_networks(), options["protect"]
        # The tagger loads on first use, which no timed line should pay for.
        compare("It is a big house.", "The house is large.", Reader(self.networks))
        answer_lines(self.answer, self.stdout)

    def answer(self, line: bytes) -> dict[str, Any]:
        source, attempt = _pair_in(line)
        started = time.perf_counter()
        report = compare(source, attempt, Reader(self.networks), protected=self.protected)
        meaning = report.meaning or Meaning()
        lost = [_quoted(span, source) | {"kind": "missing"} for span in meaning.missing] + [
            _quoted(link.in_source, source) | {"kind": "changed"} for link in meaning.changed
        ]
        return {
            "verdict": report.verdict,
            "copied": [asdict(link.span) for link in report.copied],
            "missing": sorted(lost, key=lambda idea: idea["start"]),
            "added": [_quoted(span, attempt) for span in meaning.added],
            "ms": round((time.perf_counter() - started) * 1000, 1),
        }


def _quoted(span: Span, text: str) -> dict[str, Any]:
    return asdict(span) | {"text": span.of(text)}


def _pair_in(line: bytes) -> tuple[str, str]:
    try:
        fields = json.loads(line)
        source, attempt = (fields[name].encode().decode() for name in ("source", "attempt"))
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        message = 'Each line must be a JSON object with a "source" and an "attempt".'
        raise InputError(message) from None
    return source, attempt
