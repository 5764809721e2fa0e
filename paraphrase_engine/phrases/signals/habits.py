"""Which words people reach for in place of which, learnt as a product of their embeddings."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save_file

from paraphrase_engine.phrases.candidates.pool import Signals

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
        return [{"habit": habit + favourite, "favourite": favourite} for habit, favourite in pairs]

    def save(self, path: Path) -> None:
        save_file(dict(self.weights), path, {"format": "1"})

    @classmethod
    def load(cls, path: Path) -> "Habits":
        return cls(load_file(path))
