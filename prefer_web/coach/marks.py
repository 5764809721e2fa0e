"""A report, laid out for its template."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise

from paraphrase_engine.coach.report import Link, Meaning, Report
from paraphrase_engine.english.spans import Span
from prefer_web.coach.sources import Source

# A stretch of text, and the kinds of mark on it, with spaces between.
Piece = tuple[str, str]


@dataclass(frozen=True)
class Marks:
    source: Source
    text: str
    report: Report

    @property
    def _meaning(self) -> Meaning:
        return self.report.meaning or Meaning()

    @property
    def _links(self) -> dict[str, tuple[Link, ...]]:
        report = self.report
        return {"copied": report.copied, "close": report.close, "changed": self._meaning.changed}

    @property
    def own_pieces(self) -> list[Piece]:
        spans = {kind: [link.span for link in links] for kind, links in self._links.items()}
        return list(_pieces(self.text, spans | {"added": list(self._meaning.added)}))

    @property
    def source_pieces(self) -> list[Piece]:
        spans = {kind: [link.in_source for link in links] for kind, links in self._links.items()}
        return list(_pieces(self.source.text, spans | {"missing": list(self._meaning.missing)}))

    @property
    def notes(self) -> dict[str, list[tuple[str, str]]]:
        """For each kind of mark: the writer's words and the source's, either of which may be ""."""
        text, source = self.text, self.source.text
        return {
            kind: [(link.span.of(text), link.in_source.of(source)) for link in links]
            for kind, links in self._links.items()
        } | {
            "copied": [(link.span.of(text), "") for link in self.report.copied],
            "missing": [("", span.of(source)) for span in self._meaning.missing],
            "added": [(span.of(text), "") for span in self._meaning.added],
        }


def _pieces(text: str, spans: Mapping[str, Iterable[Span]]) -> Iterator[Piece]:
    """Marks of different kinds may overlap."""
    marked = [(span, kind) for kind, each in spans.items() for span in each]
    edges = {0, len(text)} | {edge for span, _ in marked for edge in (span.start, span.end)}
    for start, end in pairwise(sorted(edges)):
        kinds = dict.fromkeys(kind for span, kind in marked if span.start <= start < span.end)
        yield text[start:end], " ".join(kinds)
