"""What an attempt is compared with."""

from collections.abc import Callable
from dataclasses import dataclass

from prefer_web.writing.models import Essay

MOST_WORDS = 1_000


@dataclass(frozen=True)
class Source:
    text: str
    citation: str = ""
    protected: tuple[str, ...] = ()


# Filled by the apps above. Each gives the source that an essay paraphrases, if it knows one.
of_essay: list[Callable[[Essay], Source | None]] = []


def source_of(essay: Essay) -> Source | None:
    return next(filter(None, (find(essay) for find in of_essay)), None)
