"""A look-up of words with a mistake in them is a look-up of the corrected words."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from paraphrase_engine.corrections.answers import Correction, corrected
from paraphrase_engine.corrections.reasons import Kind
from paraphrase_engine.english.spans import Span, word_spans
from paraphrase_engine.phrases.answers import Suggestion


@dataclass(frozen=True)
class Mended:
    """A writer's text with the correction of one selection made."""

    typed: str
    selection: Span
    correction: Correction

    @cached_property
    def text(self) -> str:
        return corrected(self.typed, [self.correction])

    @cached_property
    def _replaced(self) -> Span:
        start = self.correction.span.start
        return Span(start, start + len(self.correction.replacement))

    @property
    def phrase(self) -> Span:
        """In `text`: the selected words if they are still there, or else all the new ones."""
        selected, words = self.selection.of(self.typed), self.correction.replacement
        start, spans = self._replaced.start, word_spans(words)
        for span in (Span(first.start, last.end) for first in spans for last in spans):
            if span.of(words) == selected:
                return Span(start + span.start, start + span.end)
        return self._replaced

    @property
    def is_only_a_wording(self) -> bool:
        return all(each.kind is Kind.WORDING for each in self.correction.reasons)

    def among(self, suggestions: Iterable[Suggestion]) -> Suggestion | None:
        """The suggestion that makes the same edit. The corrector vouches for it."""
        for each in suggestions:
            before, after = self.typed[: each.span.start], self.typed[each.span.end :]
            if before + each.replacement + after == self.text and not each.from_school:
                return replace(each, doubtful=False)
        return None

    def for_the_typed_text(self, suggestion: Suggestion) -> Suggestion:
        """The same edit of `text`, made to carry the correction with it."""
        own, replaced = suggestion.span, self._replaced
        start, end = min(own.start, replaced.start), max(own.end, replaced.end)
        whole = self.text[start : own.start] + suggestion.replacement + self.text[own.end : end]
        span = Span(start, end - replaced.end + self.correction.span.end)
        return replace(suggestion, span=span, replacement=whole)
