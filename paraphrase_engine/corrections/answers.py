"""What a check returns. Importing this loads no model and no dictionary."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from paraphrase_engine.corrections.reasons import Kind, Reason
from paraphrase_engine.english.spans import Span


@dataclass(frozen=True)
class Correction:
    """`replacement` takes the place of `span`, with its capitals and spacing ready.

    Neither is ever empty: a word that is added or dropped comes with its neighbour.
    """

    span: Span
    replacement: str
    # One for each mistake that it mends.
    reasons: tuple[Reason, ...]
    # That a teacher would make it too, by the gate's estimate.
    chance: float

    @property
    def kind(self) -> Kind:
        kinds = [each.kind for each in self.reasons]
        return next((k for k in kinds if k not in (Kind.PUNCTUATION, Kind.CAPITAL)), kinds[0])

    @property
    def reason(self) -> str:
        """In English, with the words that it speaks of between asterisks."""
        return " ".join(map(str, self.reasons))

    def moved(self, by: int) -> "Correction":
        return replace(self, span=Span(self.span.start + by, self.span.end + by))

    @classmethod
    def from_dict(cls, fields: Mapping[str, Any]) -> "Correction":
        """The reverse of `dataclasses.asdict`, also after a trip through JSON."""
        reasons = tuple(Reason(**each) for each in fields["reasons"])
        return cls(Span(**fields["span"]), fields["replacement"], reasons, fields["chance"])


def corrected(text: str, corrections: Iterable[Correction]) -> str:
    for each in sorted(corrections, key=lambda each: each.span, reverse=True):
        text = text[: each.span.start] + each.replacement + text[each.span.end :]
    return text


def as_json(correction: Correction) -> dict[str, Any]:
    """As the commands write it."""
    return {
        "start": correction.span.start,
        "end": correction.span.end,
        "replacement": correction.replacement,
        "kind": correction.kind,
        "reason": correction.reason,
    }
