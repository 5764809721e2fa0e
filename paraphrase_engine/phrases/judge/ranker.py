"""Small networks that weigh a candidate's signals. `prefer train_phrases` fits them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from paraphrase_engine.phrases.candidates.pool import Candidate
from paraphrase_engine.phrases.signals.names import Signals


def matrix(rows: Sequence[Mapping[str, float]], names: Sequence[str]) -> np.ndarray:
    """(candidates, signals)"""
    # A last, spare column takes the signals that are not asked for.
    columns = {name: n for n, name in enumerate(names)}
    values = np.zeros((len(rows), len(names) + 1), np.float32)
    for row, signals in zip(values, rows, strict=True):
        row[[columns.get(name, -1) for name in signals]] = list(signals.values())
    return values[:, :-1]


def with_rivals(values: np.ndarray) -> np.ndarray:
    """Each signal, and also how far it lies below that of the best rival."""
    return np.hstack([values, values - values.max(0)])


@dataclass(frozen=True)
class Ranker:
    # The signals that it has weights for, in the weights' order.
    names: tuple[str, ...]
    weights: Mapping[str, np.ndarray]

    def log_odds(self, rows: Sequence[Signals]) -> np.ndarray:
        if not rows:
            return np.zeros(0)
        w, values = self.weights, with_rivals(matrix(rows, self.names))
        scaled = np.clip((values - w["mean"]) / w["spread"], -6, 6)
        hidden = np.maximum(scaled @ w["hidden"] + w["hidden_bias"], 0)
        return hidden @ w["out"] + scaled @ w["direct"] + w["bias"]

    def ranked(self, candidates: Sequence[Candidate]) -> list[Candidate]:
        scores = self.log_odds([each.signals for each in candidates]).tolist()
        scored = [replace(c, log_odds=odds) for c, odds in zip(candidates, scores, strict=True)]
        return sorted(scored, key=lambda each: (-each.log_odds, each.phrase))
