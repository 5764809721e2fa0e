"""What is asked of whoever drafts rewrites, and what comes back. Light enough for a web process."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    import networkx as nx


class Style(StrEnum):
    SAME = "same"
    SIMPLER = "simpler"
    ACADEMIC = "academic"


@dataclass(frozen=True)
class Brief:
    # In plain typography.
    sentence: str
    style: Style = Style.SAME
    # As `keep.retrieval.retrieve` gives them.
    concepts: "nx.DiGraph | None" = None
    protected: tuple[str, ...] = ()
    # Another one gives other drafts.
    seed: int = 0


@dataclass(frozen=True)
class Draft:
    text: str
    # How many tokens KEEP's gate took from the vocabulary, the one-hop and the two-hop graph.
    gate_counts: tuple[int, ...] = ()
    # Minus its log probability, if an adapted backbone wrote it. Unsure drafts are often wrong.
    surprise: float | None = None


class Drafter(Protocol):
    def rounds(self, brief: Brief, wanted: Callable[[], bool]) -> Iterator[list[Draft]]:
        """Unchecked drafts, a few at a time. A round is made only when it is asked for.

        `wanted` is asked between steps, and the rounds end once it says no.
        """
