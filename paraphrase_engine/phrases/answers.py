"""What a phrase look-up returns. Spans count code points in the text that was asked about."""

from dataclasses import dataclass
from enum import StrEnum

from paraphrase_engine.corrections.answers import Correction
from paraphrase_engine.english.spans import Span

MAX_SUGGESTIONS = 10


class Method(StrEnum):
    CONTEXT = "context"
    PRW = "prw"
    PR = "pr"
    SBP = "sbp"
    PIVOT = "pivot"


class Level(StrEnum):
    ANY = "any"
    SIMPLER = "simpler"
    ADVANCED = "advanced"
    ACADEMIC = "academic"


@dataclass(frozen=True)
class Suggestion:
    """A paraphrase, and the edit that applies it.

    `replacement` takes the place of `span`, with its capitals and spacing ready. The span is wider
    than the selection when a neighbour must change too ("a big" -> "an enormous").
    """

    text: str
    span: Span
    replacement: str
    score: float
    doubtful: bool = False
    # An entry of the school's own list.
    from_school: bool = False


@dataclass(frozen=True)
class Foreign:
    """The selection is not English, so the suggestions are English for it."""

    # Empty if there is no telling.
    language: str
    has_dictionary: bool


@dataclass(frozen=True)
class Answer:
    selection: Span
    suggestions: tuple[Suggestion, ...]
    # With no suggestions: a span close by that has some.
    nearby: Span | None = None
    # The sentence was not read, because the models are not downloaded yet.
    library_only: bool = False
    # The first row. The suggestions are then of the corrected words, and make it too.
    correction: Correction | None = None
    foreign: Foreign | None = None


class Reason(StrEnum):
    REPEATED = "repeated"
    STRONG = "strong"


@dataclass(frozen=True, order=True)
class Mark:
    span: Span
    reason: Reason


@dataclass(frozen=True)
class Marks:
    """Places worth a look-up in one stretch of a text, in order and never overlapping."""

    marks: tuple[Mark, ...]
    # Where the next stretch starts, or None at the end of the text.
    resume_at: int | None
