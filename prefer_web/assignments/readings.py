"""Returned feedback, laid out for its student. To be given one is to have read it."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from paraphrase_engine.english.spans import Span
from prefer_web.assignments import comparison
from prefer_web.assignments.models import Draft, Feedback, Work


@dataclass(frozen=True)
class Reading:
    draft: Draft
    feedback: Feedback

    @property
    def spans(self) -> list[Span]:
        return [Span(each["start"], each["end"]) for each in self.feedback.comments]

    @property
    def comments(self) -> list[dict[str, Any]]:
        """Each with its "quote"."""
        text = self.draft.text
        return [
            each | {"quote": text[each["start"] : each["end"]]} for each in self.feedback.comments
        ]

    @property
    def scores(self) -> list[tuple[dict[str, Any], float | None]]:
        return list(zip(self.draft.work.assignment.rubric, self.feedback.scores, strict=False))

    def pieces(self) -> Iterator[tuple[str, bool, list[int]]]:
        """The whole text: each piece, whether it has a comment, and the numbers of those ending."""
        spans, text = self.spans, self.draft.text
        edges = {0, len(text), *(edge for span in spans for edge in (span.start, span.end))}
        for start, end in pairwise(sorted(edges)):
            commented = any(span.start <= start and end <= span.end for span in spans)
            ending = [number for number, span in enumerate(spans, 1) if span.end == end]
            yield text[start:end], commented, ending

    def comments_in(self, text: str) -> list[dict[str, Any]]:
        """Each also with its "place" in a later text."""
        places = comparison.places(self.spans, self.draft.text, text)
        return [each | {"place": at} for each, at in zip(self.comments, places, strict=True)]


def of_draft(draft: Draft) -> Reading | None:
    if (feedback := Feedback.objects.filter(draft=draft).first()) is None:
        return None
    if not feedback.read:
        # Not if it has just been returned again.
        Feedback.objects.filter(pk=feedback.pk, returned_at=feedback.returned_at).update(read=True)
    return Reading(draft, feedback)


def newest(work: Work) -> Reading | None:
    draft = work.drafts.filter(feedback__isnull=False).last()
    return of_draft(draft) if draft else None
