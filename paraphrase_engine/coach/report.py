"""All that the coach says of one attempt."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from paraphrase_engine.english.spans import Span


class Verdict(StrEnum):
    COPIED = "copied"
    CLOSE = "close"
    OWN = "own"


@dataclass(frozen=True)
class Link:
    """Words of the attempt, and the words of the source that they come from."""

    span: Span
    in_source: Span


@dataclass(frozen=True)
class Meaning:
    # In the source.
    missing: tuple[Span, ...] = ()
    changed: tuple[Link, ...] = ()
    # In the attempt.
    added: tuple[Span, ...] = ()

    @property
    def count(self) -> int:
        return len(self.missing) + len(self.changed) + len(self.added)


@dataclass(frozen=True)
class Report:
    verdict: Verdict
    copied_share: float
    copied: tuple[Link, ...]
    # Sentences that keep the source's structure. More are found once the models have read it.
    close: tuple[Link, ...]
    is_mostly_quoted: bool
    gives_credit: bool
    # None until the models have read it.
    meaning: Meaning | None = None

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Report":
        """The reverse of `dataclasses.asdict`."""
        read = data["meaning"]
        return cls(
            Verdict(data["verdict"]),
            data["copied_share"],
            _links(data["copied"]),
            _links(data["close"]),
            data["is_mostly_quoted"],
            data["gives_credit"],
            read
            and Meaning(_spans(read["missing"]), _links(read["changed"]), _spans(read["added"])),
        )


def _spans(rows: Iterable[Mapping[str, int]]) -> tuple[Span, ...]:
    return tuple(Span(**row) for row in rows)


def _links(rows: Iterable[Mapping[str, Any]]) -> tuple[Link, ...]:
    return tuple(Link(Span(**row["span"]), Span(**row["in_source"])) for row in rows)
