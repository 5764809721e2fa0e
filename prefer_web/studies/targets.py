"""Paragraphs as teachers type them, with each target phrase in [square brackets]."""

import re
from dataclasses import dataclass

from django.utils.translation import gettext as _

from paraphrase_engine.english.spans import Span, snap_to_words
from paraphrase_engine.errors import InputError
from prefer_web.core.highlights import cut

_TARGET = re.compile(r"\[([^\[\]]*)\]")


@dataclass(frozen=True)
class Marked:
    text: str
    spans: tuple[Span, ...]

    def pieces(self) -> list[tuple[str, bool]]:
        """The whole text in order, each piece with whether it is marked."""
        return [(text, index is not None) for text, index in cut(self.text, self.spans)]

    def bracketed(self) -> str:
        return "".join(f"[{text}]" if marked else text for text, marked in self.pieces())


def read_marks(typed: str) -> Marked:
    parts = _TARGET.split(" ".join(typed.split()))
    text = "".join(parts)
    if "[" in text or "]" in text:
        raise InputError(_("A square bracket has no partner."))
    spans: list[Span] = []
    start = 0
    for index, part in enumerate(parts):
        if index % 2:
            try:
                span = snap_to_words(text, start, start + len(part))
            except InputError as error:
                raise InputError(f"[{part}]: {error}") from error
            if spans and span.start < spans[-1].end:
                raise InputError(_("Two marked phrases share the word in [%s].") % part)
            spans.append(span)
        start += len(part)
    return Marked(text, tuple(spans))
