"""Which words people reach for in place of which, learnt as a product of their embeddings."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from paraphrase_engine.phrases.signals.names import Embedded, Signals

# The weight of the plain cosine, on which the learnt part builds.
LIKENESS = 8


@dataclass(frozen=True)
class Habits:
    # "selection" and "candidate": (embedding width, rank). "favourite": (embedding width,).
    weights: Mapping[str, np.ndarray]

    @property
    def width(self) -> int:
        return len(self.weights["favourite"])

    def signals(self, selection: np.ndarray, candidates: np.ndarray) -> list[Signals]:
        w = self.weights
        wanted = w["candidate"] @ (selection @ w["selection"]) + LIKENESS * selection
        pairs = zip(
            (candidates @ wanted).tolist(), (candidates @ w["favourite"]).tolist(), strict=True
        )
        return [
            {Embedded.HABIT: habit + favourite, Embedded.FAVOURITE: favourite}
            for habit, favourite in pairs
        ]
