import time
from argparse import ArgumentParser
from dataclasses import asdict
from functools import cached_property
from typing import TYPE_CHECKING, Any

from paraphrase_engine.corrections.answers import as_json
from paraphrase_engine.english.spans import Span, snap_to_words
from paraphrase_engine.errors import InputError
from paraphrase_engine.library.languages import language_code
from paraphrase_engine.phrases.answers import Answer, Level, Method
from paraphrase_engine.phrases.questions import find_phrase, parse_question
from paraphrase_engine.phrases.suggester import Suggester
from prefer_web.cli import PreferCommand
from prefer_web.core.json_lines import answer_lines
from prefer_web.library.correctors import prepared_corrector, quick_corrector
from prefer_web.library.labels import why_no_english
from prefer_web.library.suggesters import prepared_suggester
from prefer_web.library.word_choice import from_first_language

if TYPE_CHECKING:
    from paraphrase_engine.corrections.corrector import Corrector


class Command(PreferCommand):
    help = "Print paraphrases of a phrase, best first."
    uses_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("phrase", nargs="*")
        parser.add_argument("--in", dest="sentence", help="the sentence that holds the phrase")
        parser.add_argument(
            "--jsonl", action="store_true", help='answer lines of {"text", "start", "end"}'
        )
        parser.add_argument("--method", choices=list(map(str, Method)), default=Method.CONTEXT)
        parser.add_argument("--level", choices=list(map(str, Level)), default=Level.ANY)
        parser.add_argument(
            "--corrections",
            choices=["full", "quick", "off"],
            default="full",
            help="of the context method; quick does without the backbone",
        )
        parser.add_argument(
            "--language", default="", help="the writer's first, such as es: its words get English"
        )
        parser.add_argument(
            "--source", action="append", metavar="NAME", help="use only this source; repeatable"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        self.method, self.level = Method(options["method"]), Level(options["level"])
        self.corrections = options["corrections"] if self.method is Method.CONTEXT else "off"
        self.language = options["language"] and language_code(options["language"])
        phrase, sentence = " ".join(options["phrase"]), options["sentence"]
        if options["jsonl"]:
            if phrase or sentence:
                raise InputError("With --jsonl, the phrases come on standard input.")
            self.answer_lines(prepared_suggester(self.method, options["source"]))
            return
        if not phrase.strip():
            raise InputError('Give a phrase, as in: suggest "play an important role"')
        text = phrase if sentence is None else sentence
        span = (
            find_phrase(phrase, text) if sentence is not None else snap_to_words(text, 0, len(text))
        )
        suggester = prepared_suggester(self.method, options["source"])
        answer = self.english_for(suggester, text, span)
        self.show(text, answer or self.ask(suggester, self.corrector_for(text, span), text, span))

    @cached_property
    def full_corrector(self) -> "Corrector":
        return prepared_corrector()

    def corrector_for(self, text: str, span: Span) -> "Corrector | None":
        """The backbone is loaded once a selection calls for it, and not before."""
        quick = None if self.corrections == "off" else quick_corrector()
        if quick and self.corrections == "full" and quick.doubts(text, span.start, span.end):
            return self.full_corrector
        return quick

    def english_for(self, suggester: Suggester, text: str, span: Span) -> Answer | None:
        if self.method is not Method.CONTEXT:
            return None
        return from_first_language(suggester, text, span.start, span.end, self.language)

    def ask(
        self, suggester: Suggester, corrector: "Corrector | None", text: str, span: Span
    ) -> Answer:
        start, end = span.start, span.end
        correction = corrector.at(text, start, end, suggester.library) if corrector else None
        return suggester.suggest(
            text, start, end, method=self.method, level=self.level, correction=correction
        )

    def show(self, text: str, answer: Answer) -> None:
        if mend := answer.correction:
            self.stdout.write(f'"{mend.span.of(text)}" -> "{mend.replacement}": {mend.reason}')
        for rank, each in enumerate(answer.suggestions, 1):
            notes = ["doubtful"] * each.doubtful + ["the school's list"] * each.from_school
            if each.span != answer.selection:
                notes.append(f'"{each.span.of(text)}" -> "{each.replacement}"')
            line = f"{rank:2}. {each.text:32} {each.score:.3f}  {'; '.join(notes)}"
            self.stdout.write(line.rstrip())
        if answer.foreign and not answer.suggestions:
            self.stdout.write(why_no_english(answer.foreign))
        elif not answer.suggestions:
            hint = f' Try "{answer.nearby.of(text)}".' if answer.nearby else ""
            self.stdout.write(f"No good paraphrase was found.{hint}")

    def answer_lines(self, suggester: Suggester) -> None:
        def answer(line: bytes) -> dict[str, Any]:
            text, span, _ = parse_question(line)
            started = time.perf_counter()
            if english := self.english_for(suggester, text, span):
                return _as_json(english) | {"ms": _ms_since(started)}
            corrector = self.corrector_for(text, span)
            suggester.forget()
            if corrector:
                corrector.forget()
            started = time.perf_counter()
            reply = _as_json(self.ask(suggester, corrector, text, span))
            return reply | {"ms": _ms_since(started)}

        answer_lines(answer, self.stdout)


def _ms_since(started: float) -> float:
    return round((time.perf_counter() - started) * 1000, 1)


def _as_json(answer: Answer) -> dict[str, Any]:
    suggestions = [
        {
            "text": each.text,
            "score": round(each.score, 4),
            "doubtful": each.doubtful,
            "from_school": each.from_school,
            "replacement": each.replacement,
            "start": each.span.start,
            "end": each.span.end,
        }
        for each in answer.suggestions
    ]
    nearby = answer.nearby and {"start": answer.nearby.start, "end": answer.nearby.end}
    mend = answer.correction
    correction = {"text": mend.replacement, **as_json(mend)} if mend else None
    foreign = {"foreign": asdict(answer.foreign)} if answer.foreign else {}
    return {"correction": correction, "suggestions": suggestions, "nearby": nearby} | foreign
