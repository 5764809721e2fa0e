"""What a page is told of a checked sentence."""

from typing import Any

from paraphrase_engine.corrections.answers import Correction
from paraphrase_engine.corrections.reasons import Kind
from prefer_web.checks.models import MAX_PLACE_CHARACTERS, Sentence
from prefer_web.writing.mistakes import kinds_of, names_of, reasons_html


def place_of(correction: Correction, sentence: str) -> str:
    """What Ignore remembers: a spelling wherever it stands, and other words between neighbours."""
    span = correction.span
    before, after = sentence[: span.start].split()[-1:], sentence[span.end :].split()[:1]
    if set(kinds_of(correction)) == {Kind.SPELLING}:
        before = after = []
    return " ".join([*before, f"[{span.of(sentence)}]", *after])[:MAX_PLACE_CHARACTERS]


def marks_of(sentence: Sentence, *, answers: bool) -> list[dict[str, Any]]:
    marks = []
    for correction in sentence.corrections:
        mark = {
            "start": correction.span.start,
            "end": correction.span.end,
            "name": names_of(kinds_of(correction)),
            "place": place_of(correction, sentence.text),
        }
        if answers:
            mark["replacement"], mark["reasons"] = correction.replacement, reasons_html(correction)
            mark["mistakes"] = kinds_of(correction)
        marks.append(mark)
    return marks
