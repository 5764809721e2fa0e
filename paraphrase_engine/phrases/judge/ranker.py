"""Small networks that weigh a candidate's signals. `prefer train_phrases` fits them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from paraphrase_engine.phrases.candidates.pool import Candidate
from paraphrase_engine.phrases.signals.names import Inputs, Signals


def matrix(rows: Sequence[Signals], names: Sequence[str], inputs: Inputs) -> np.ndarray:
    """(candidates, 2 * signals): each signal, and how far it lies below that of the best rival."""
    # A last, spare column takes the optional signals that training never met.
    columns = dict.fromkeys(inputs.names, -1) | {name: n for n, name in enumerate(names)}
    values = np.zeros((len(rows), len(names) + 1), np.float32)
    for row, signals in zip(values, rows, strict=True):
        inputs.check(signals)
        row[[columns[name] for name in signals]] = list(signals.values())
    return np.hstack([values[:, :-1], values[:, :-1] - values[:, :-1].max(0)])


@dataclass(frozen=True)
class Ranker:
    inputs: Inputs
    # Those of the inputs that it has weights for, in the weights' order.
    names: tuple[str, ...]
    weights: Mapping[str, np.ndarray]

    def log_odds(self, rows: Sequence[Signals]) -> np.ndarray:
        """That a native speaker, asked for a better wording, would name each candidate."""
        if not rows:
            return np.zeros(0)
        w = self.weights
        scaled = np.clip((matrix(rows, self.names, self.inputs) - w["mean"]) / w["spread"], -6, 6)
        hidden = np.maximum(scaled @ w["hidden"] + w["hidden_bias"], 0)
        return hidden @ w["out"] + scaled @ w["direct"] + w["bias"]

    def ranked(self, candidates: Sequence[Candidate]) -> list[Candidate]:
        scores = self.log_odds([each.signals for each in candidates]).tolist()
        scored = [replace(c, log_odds=odds) for c, odds in zip(candidates, scores, strict=True)]
        return sorted(scored, key=lambda each: (-each.log_odds, each.phrase))
