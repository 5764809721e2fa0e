"""Fitting the judge. Each part is fitted once for each fold that it leaves out, and the mean is
kept. So the next part, and the calibration, learn from scores of sentences that it has not seen.
"""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from paraphrase_engine.english.spans import Span
from paraphrase_engine.phrases.candidates.pool import Candidate
from paraphrase_engine.phrases.judge.judge import Judge
from paraphrase_engine.phrases.judge.ranker import Ranker, matrix
from paraphrase_engine.phrases.signals.names import JUDGE, Probe

FOLDS = 5
_RIDGE = 8000
_HIDDEN, _EPOCHS, _BATCH, _RATE, _DECAY, _DROPOUT = 32, 20, 512, 5e-3, 1.5, 0.2
_SPOILT_WORTH = 0.5


@dataclass(frozen=True)
class Example:
    sentence: str
    # Those of one selection are rivals.
    span: Span
    candidate: Candidate
    usable: bool
    spoilt: bool = False


def fit_judge(examples: Sequence[Example], favoured: Ranker) -> tuple[Judge, np.ndarray]:
    """Also each example's log-odds, as learnt from the other folds."""
    # The rankers' folds take the lowest bits.
    folds = torch.tensor([zlib.crc32(each.sentence.encode()) // 4 % FOLDS for each in examples])
    usable = torch.tensor([float(each.usable) for each in examples])
    real = torch.tensor([not each.spoilt for each in examples])
    rows, probes = [dict(each.candidate.signals) for each in examples], {}
    for name in Probe:
        states = torch.from_numpy(np.stack([each.candidate.states[name] for each in examples]))
        probes[str(name)], scores = _probe(states.float(), usable, folds)
        for row, score in zip(rows, scores.tolist(), strict=True):
            row[name] = score
    names = tuple(sorted({str(name) for row in rows for name in row} & JUDGE))
    values = _beside_their_rivals(matrix(rows, names), examples)
    judge, odds = _network(names, values, usable, torch.where(real, 1, _SPOILT_WORTH), folds)
    scale, shift = _calibration(odds[real], usable[real])
    return Judge(probes, _scaled(judge, scale, shift), favoured), (scale * odds + shift).numpy()


def _beside_their_rivals(values: np.ndarray, examples: Sequence[Example]) -> Tensor:
    """As `with_rivals`. A look-up has no spoilt candidates, so they are nobody's rivals."""
    best: dict[tuple[str, Span], np.ndarray] = {}
    for row, each in zip(values, examples, strict=True):
        if not each.spoilt:
            selection = each.sentence, each.span
            best[selection] = np.maximum(row, best.get(selection, row))
    rivals = [best.get((e.sentence, e.span), row) for row, e in zip(values, examples, strict=True)]
    return torch.from_numpy(np.hstack([values, values - np.stack(rivals)]))


def _probe(states: Tensor, wanted: Tensor, folds: Tensor) -> tuple[np.ndarray, Tensor]:
    """Ridge regression."""
    mean, spread = states.mean(0), states.std(0) + 1e-6
    states, wanted = (states - mean) / spread, wanted - wanted.mean()
    parts = [(states[folds == fold], wanted[folds == fold]) for fold in range(FOLDS)]
    grams = torch.stack([rows.T @ rows for rows, _ in parts])
    sums = torch.stack([rows.T @ its for rows, its in parts])
    others = grams.sum(0) - grams + _RIDGE * torch.eye(len(mean))
    weights = torch.linalg.solve(others, sums.sum(0) - sums)  # (folds, width)
    kept = weights.mean(0) / spread
    return np.append(kept.numpy(), -(mean @ kept).numpy()), (states * weights[folds]).sum(1)


def _network(
    names: tuple[str, ...], values: Tensor, wanted: Tensor, worth: Tensor, folds: Tensor
) -> tuple[Ranker, Tensor]:
    """The folds' networks learn side by side, and are stored as one wide network."""
    torch.manual_seed(0)
    mean, spread = values.mean(0), values.std(0) + 0.05 * values.abs().amax(0) + 1e-3
    values = ((values - mean) / spread).clamp(-6, 6)
    weights = [
        torch.randn(len(mean), FOLDS * _HIDDEN) / len(mean) ** 0.5 / 2,
        torch.zeros(FOLDS * _HIDDEN),
        torch.randn(FOLDS * _HIDDEN) * 0.05,
        torch.zeros(len(mean), FOLDS),
        torch.full((FOLDS,), -1.5),
    ]
    hidden, hidden_bias, out, direct, bias = (each.requires_grad_() for each in weights)

    def log_odds(some: Tensor, dropout: float) -> Tensor:
        units = functional.dropout((some @ hidden + hidden_bias).relu(), dropout)
        return (units * out).view(len(some), FOLDS, -1).sum(2) + some @ direct + bias

    batches = [b for _ in range(_EPOCHS) for b in torch.randperm(len(values)).split(_BATCH)]
    groups: list[dict] = [{"params": weights[:-1]}, {"params": [bias], "weight_decay": 0}]
    optimiser = torch.optim.AdamW(groups, weight_decay=_DECAY)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, _RATE, total_steps=len(batches))
    worth = worth[:, None] * (folds[:, None] != torch.arange(FOLDS))
    for batch in batches:
        optimiser.zero_grad()
        functional.binary_cross_entropy_with_logits(
            log_odds(values[batch], _DROPOUT), wanted[batch, None].expand(-1, FOLDS), worth[batch]
        ).backward()
        optimiser.step()
        schedule.step()
    kept = {
        **{"mean": mean, "spread": spread, "hidden": hidden, "hidden_bias": hidden_bias},
        **{"out": out / FOLDS, "direct": direct.mean(1), "bias": bias.mean(0, keepdim=True)},
    }
    unseen = log_odds(values, 0).detach().gather(1, folds[:, None])[:, 0]
    return Ranker(names, {name: each.detach().numpy() for name, each in kept.items()}), unseen


def _calibration(odds: Tensor, wanted: Tensor) -> list[float]:
    """Platt's scale and shift, by Newton's method. A weak pull keeps them finite."""
    columns, start = torch.stack([odds, torch.ones_like(odds)], 1), torch.tensor([1.0, 0.0])
    found = start.clone()
    for _ in range(20):
        chances = (columns @ found).sigmoid()
        curve = columns.T * (chances * (1 - chances)) @ columns + torch.eye(2)
        found += torch.linalg.solve(curve, columns.T @ (wanted - chances) + start - found)
    return found.tolist()


def _scaled(ranker: Ranker, scale: float, shift: float) -> Ranker:
    weights = dict(ranker.weights)
    weights |= {name: weights[name] * scale for name in ("out", "direct", "bias")}
    return replace(ranker, weights=weights | {"bias": weights["bias"] + shift})
