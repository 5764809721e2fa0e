"""A text in pieces, for a template that highlights some of them."""

from collections.abc import Iterable, Sequence

from paraphrase_engine.english.spans import Span


def cut(text: str, spans: Iterable[Span]) -> Sequence[tuple[str, int | None]]:
    """The whole text in order, each piece with the index of the span that it is, if any."""
    pieces: list[tuple[str, int | None]] = []
    end = 0
    for span, index in sorted((span, index) for index, span in enumerate(spans)):
        if span.start >= end:
            pieces += [(text[end : span.start], None), (span.of(text), index)]
            end = span.end
    return [piece for piece in [*pieces, (text[end:], None)] if piece[0]]
