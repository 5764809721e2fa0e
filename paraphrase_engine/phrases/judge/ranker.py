"""Small networks that weigh a candidate's signals. `prefer train_phrases` fits them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from safetensors import safe_open
from safetensors.numpy import save_file

from paraphrase_engine.phrases.candidates.pool import Candidate, Signals


def matrix(rows: Sequence[Signals], names: Sequence[str]) -> np.ndarray:
    """(candidates, 2 * signals): each signal, and how far it lies below that of the best rival."""
    columns = {name: number for number, name in enumerate(names)}
    values = np.zeros((len(rows), len(names) + 1), np.float32)
    for row, signals in zip(values, rows, strict=True):
        row[[columns.get(name, -1) for name in signals]] = list(signals.values())
    return np.hstack([values[:, :-1], values[:, :-1] - values[:, :-1].max(0)])


@dataclass(frozen=True)
class Ranker:
    names: tuple[str, ...]
    weights: Mapping[str, np.ndarray]

    def log_odds(self, rows: Sequence[Signals]) -> np.ndarray:
        """That a native speaker, asked for a better wording, would name each candidate."""
        if not rows:
            return np.zeros(0)
        w = self.weights
        inputs = np.clip((matrix(rows, self.names) - w["mean"]) / w["spread"], -6, 6)
        hidden = np.maximum(inputs @ w["hidden"] + w["hidden_bias"], 0)
        return hidden @ w["out"] + inputs @ w["direct"] + w["bias"]

    def ranked(self, candidates: Sequence[Candidate]) -> list[Candidate]:
        scores = self.log_odds([each.signals for each in candidates]).tolist()
        scored = [replace(c, log_odds=odds) for c, odds in zip(candidates, scores, strict=True)]
        return sorted(scored, key=lambda each: (-each.log_odds, each.phrase))

    def save(self, path: Path) -> None:
        save_file(dict(self.weights), path, {"format": "1", "signals": ",".join(self.names)})

    @classmethod
    def load(cls, path: Path) -> "Ranker":
        with safe_open(path, "np") as file:
            weights = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
            return cls(tuple(file.metadata()["signals"].split(",")), weights)
