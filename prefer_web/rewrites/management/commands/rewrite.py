import time
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from paraphrase_engine.corrections.answers import as_json
from paraphrase_engine.errors import InputError
from paraphrase_engine.sentences.briefs import Style
from paraphrase_engine.sentences.changes import Rewrite
from paraphrase_engine.sentences.limits import check_sentence
from prefer_web.cli import PreferCommand
from prefer_web.core.json_lines import answer_lines, text_in
from prefer_web.library.access import current_library
from prefer_web.rewrites.engine import prepared_rewriter

Rewriting = Callable[[str], Iterator[Rewrite]]


class Command(PreferCommand):
    help = "Print up to three rewrites of a sentence that keep its meaning."
    uses_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("sentence", nargs="*")
        parser.add_argument("--jsonl", action="store_true", help='answer lines of {"text"}')
        parser.add_argument("--style", choices=list(map(str, Style)), default=Style.SAME)
        parser.add_argument(
            "--protect", action="append", default=[], metavar="TERM", help="keep this; repeatable"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        sentence = " ".join(options["sentence"])
        if options["jsonl"]:
            if sentence:
                raise InputError("With --jsonl, the sentences come on standard input.")
            self.answer_lines(_rewriting(options))
        elif sentence.strip():
            check_sentence(sentence)
            self.answer(sentence, _rewriting(options))
        else:
            raise InputError('Give a sentence, as in: rewrite "Many people like to work at home."')

    def answer(self, sentence: str, rewrite: Rewriting) -> None:
        rank = 0
        for each in rewrite(sentence):
            rank += not each.corrections
            label = "Corrected:" if each.corrections else f"{rank}."
            self.stdout.write(f"{label} {each.text}{' (doubtful)' * each.doubtful}")
            self.stdout.flush()
        if not rank:
            self.stdout.write("No rewrite was good enough to show.")

    def answer_lines(self, rewrite: Rewriting) -> None:
        def answer(line: bytes) -> dict[str, Any]:
            sentence, started = text_in(line), time.perf_counter()
            found = list(rewrite(sentence))
            return {
                "correction": next((_mended(each) for each in found if each.corrections), None),
                "suggestions": [_as_json(each) for each in found if not each.corrections],
                "ms": round((time.perf_counter() - started) * 1000, 1),
            }

        answer_lines(answer, self.stdout)


def _rewriting(options: dict[str, Any]) -> Rewriting:
    rewriter, style = prepared_rewriter(), Style(options["style"])
    rewrite = partial(rewriter.rewrite, style=style, protected=options["protect"])
    return lambda sentence: rewrite(sentence, current_library())


def _mended(version: Rewrite) -> dict[str, Any]:
    return {"text": version.text, "corrections": list(map(as_json, version.corrections))}


def _as_json(rewrite: Rewrite) -> dict[str, Any]:
    concepts = [each.path for each in rewrite.pieces if each.path]
    return {"text": rewrite.text, "concepts": concepts, "doubtful": rewrite.doubtful}
