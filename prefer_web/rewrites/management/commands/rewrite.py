import time
from argparse import ArgumentParser
from typing import Any

from paraphrase_engine.corrections.answers import as_json
from paraphrase_engine.errors import InputError
from paraphrase_engine.sentences.changes import Rewrite
from paraphrase_engine.sentences.limits import check_sentence
from prefer_web.cli import PreferCommand
from prefer_web.core.json_lines import answer_lines, text_in
from prefer_web.library.access import current_library
from prefer_web.rewrites.engine import prepared_rewriter


class Command(PreferCommand):
    help = "Print up to three rewrites of a sentence that keep its meaning."
    uses_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("sentence", nargs="*")
        parser.add_argument("--jsonl", action="store_true", help='answer lines of {"text"}')
        parser.add_argument(
            "--protect", action="append", default=[], metavar="TERM", help="keep this; repeatable"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        sentence = " ".join(options["sentence"])
        if options["jsonl"]:
            if sentence:
                raise InputError("With --jsonl, the sentences come on standard input.")
            self.answer_lines(options["protect"])
        elif sentence.strip():
            self.answer(sentence, options["protect"])
        else:
            raise InputError('Give a sentence, as in: rewrite "Many people like to work at home."')

    def answer(self, sentence: str, protected: list[str]) -> None:
        check_sentence(sentence)
        rank = 0
        for each in prepared_rewriter().rewrite(sentence, current_library(), protected=protected):
            rank += not each.corrections
            self.stdout.write(f"{'Corrected:' if each.corrections else f'{rank}.'} {each.text}")
            self.stdout.flush()
        if not rank:
            self.stdout.write("No rewrite kept the meaning closely enough.")

    def answer_lines(self, protected: list[str]) -> None:
        rewriter = prepared_rewriter()

        def answer(line: bytes) -> dict[str, Any]:
            sentence, started = text_in(line), time.perf_counter()
            found = list(rewriter.rewrite(sentence, current_library(), protected=protected))
            return {
                "correction": next((_mended(each) for each in found if each.corrections), None),
                "suggestions": [_as_json(each) for each in found if not each.corrections],
                "ms": round((time.perf_counter() - started) * 1000, 1),
            }

        answer_lines(answer, self.stdout)


def _mended(version: Rewrite) -> dict[str, Any]:
    return {"text": version.text, "corrections": list(map(as_json, version.corrections))}


def _as_json(rewrite: Rewrite) -> dict[str, Any]:
    return {"text": rewrite.text, "concepts": [each.path for each in rewrite.pieces if each.path]}
