import time
from argparse import ArgumentParser
from typing import Any

from paraphrase_engine.corrections.answers import Correction, as_json, corrected
from paraphrase_engine.english.spans import MAX_TEXT_CHARACTERS
from paraphrase_engine.errors import InputError
from prefer_web.cli import PreferCommand
from prefer_web.core.json_lines import answer_lines, text_in
from prefer_web.library.correctors import prepared_corrector
from prefer_web.library.suggesters import prepared_library


class Command(PreferCommand):
    help = "Print a text with its mistakes corrected, and the reason for each correction."
    uses_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("sentence", nargs="*")
        parser.add_argument("--jsonl", action="store_true", help='answer lines of {"text"}')
        parser.add_argument("--quick", action="store_true", help="do without the backbone")
        parser.add_argument(
            "--protect", action="append", default=[], metavar="TERM", help="keep this; repeatable"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        sentence = " ".join(options["sentence"])
        if options["jsonl"] and sentence:
            raise InputError("With --jsonl, the sentences come on standard input.")
        if not options["jsonl"] and not sentence.strip():
            raise InputError('Give a sentence, as in: correct "We discussed about it."')
        self.library, self.protected = prepared_library(), options["protect"]
        self.corrector = prepared_corrector(quick=options["quick"])
        if options["jsonl"]:
            # The dictionaries load on first use, which no timed line should pay for.
            self.corrections("It were a bigg house.")
            answer_lines(self.answer, self.stdout)
        else:
            self.show(sentence, self.corrections(sentence))

    def corrections(self, text: str) -> list[Correction]:
        if len(text) > MAX_TEXT_CHARACTERS:
            raise InputError(f"The text is longer than {MAX_TEXT_CHARACTERS:,} characters.")
        return self.corrector.check_text(text, self.library, protected=self.protected)

    def show(self, text: str, found: list[Correction]) -> None:
        self.stdout.write(corrected(text, found) if found else "No mistake was found.")
        for each in found:
            self.stdout.write(f'  "{each.span.of(text)}" -> "{each.replacement}": {each.reason}')

    def answer(self, line: bytes) -> dict[str, Any]:
        self.corrector.forget()
        started = time.perf_counter()
        found = list(map(as_json, self.corrections(text_in(line))))
        return {"corrections": found, "ms": round((time.perf_counter() - started) * 1000, 1)}
