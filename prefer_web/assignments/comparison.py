"""Two texts, word by word."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator

from rapidfuzz.distance import Levenshtein

from paraphrase_engine.english.spans import TOKEN, Span


def _tokens(text: str) -> list[Span]:
    return [Span(*match.span()) for match in TOKEN.finditer(text)]


def shared(old: str, new: str) -> list[tuple[Span, Span]]:
    """Each word or sign that stayed, with its place in both texts."""
    before, after = _tokens(old), _tokens(new)
    # Indel would match a few more words, but it needs memory for every pair of them.
    edits = Levenshtein.opcodes([span.of(old) for span in before], [span.of(new) for span in after])
    return [
        (before[block.a + step], after[block.b + step])
        for block in edits.as_matching_blocks()
        for step in range(block.size)
    ]


def changes(old: str, new: str) -> tuple[list[Span], list[Span]]:
    """What went from the old text, and what came into the new one."""
    pairs = shared(old, new)
    went, came = _gaps(old, (pair[0] for pair in pairs)), _gaps(new, (pair[1] for pair in pairs))
    return list(went), list(came)


def _gaps(text: str, kept: Iterable[Span]) -> Iterator[Span]:
    end = 0
    for span in [*kept, Span(len(text), len(text))]:
        if gap := _trimmed(text, Span(end, span.start)):
            yield gap
        end = span.end


def _trimmed(text: str, span: Span) -> Span | None:
    words = span.of(text)
    start = span.end - len(words.lstrip())
    return Span(start, start + len(words.strip())) if words.strip() else None


def places(spans: Iterable[Span], old: str, new: str) -> Iterator[Span | None]:
    """Where each passage, or what took its place, stands in the new text. None if it is gone."""
    pairs = shared(old, new)
    for span in spans:
        before = bisect_right(pairs, span.start, key=lambda pair: pair[0].end)
        after = bisect_left(pairs, span.end, key=lambda pair: pair[0].start)
        start = pairs[before - 1][1].end if before else 0
        end = pairs[after][1].start if after < len(pairs) else len(new)
        # An edge that stayed takes in no words that were added beside it.
        if before < after and (first := pairs[before])[0].start <= span.start:
            start = first[1].start + span.start - first[0].start
        if before < after and (last := pairs[after - 1])[0].end >= span.end:
            end = last[1].end - (last[0].end - span.end)
        yield _trimmed(new, Span(start, end))
