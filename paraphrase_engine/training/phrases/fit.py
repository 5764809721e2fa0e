"""Fitting the phrase rankers and the habits."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from paraphrase_engine.phrases.judge.ranker import Ranker, matrix, with_rivals
from paraphrase_engine.phrases.signals.habits import LIKENESS, Habits
from paraphrase_engine.phrases.signals.names import Signals

_HABIT_RANK = 96


@dataclass(frozen=True)
class Ranking:
    """One slot's candidates, with the number of people who named each."""

    rows: Sequence[Signals]
    votes: Sequence[float]
    listed: bool
    # The rows that people could have named. The others only serve as their rivals.
    judged: list[int]


@dataclass(frozen=True)
class Recipe:
    networks: int = 5
    hidden: int = 48
    epochs: int = 12
    batch: int = 48
    rate: float = 4e-3
    decay: float = 0.3
    dropout: float = 0.15


def fit(rankings: Sequence[Ranking], inputs: frozenset[str], recipe: Recipe) -> Ranker:
    """Several small networks, whose mean is stored as one wide network."""
    rankings = [each for each in rankings if each.judged]
    names = tuple(sorted({name for each in rankings for row in each.rows for name in row} & inputs))
    matrices = [with_rivals(matrix(each.rows, names))[each.judged] for each in rankings]
    pooled = np.vstack(matrices)
    mean, spread = pooled.mean(0), pooled.std(0) + 0.05 * np.abs(pooled).max(0) + 1e-3
    scaled = [torch.from_numpy(np.clip((each - mean) / spread, -6, 6)) for each in matrices]
    trained = [_train(scaled, rankings, recipe, seed) for seed in range(recipe.networks)]
    hidden, hidden_bias, out, direct, bias = zip(*trained, strict=True)
    weights = {
        "hidden": torch.cat(hidden, 1),
        "hidden_bias": torch.cat(hidden_bias),
        "out": torch.cat(out) / recipe.networks,
        "direct": torch.stack(direct).mean(0),
        "bias": torch.stack(bias).mean(0),
    }
    return Ranker(
        names,
        {name: w.numpy() for name, w in weights.items()} | {"mean": mean, "spread": spread},
    )


def _train(
    inputs: list[Tensor], rankings: Sequence[Ranking], recipe: Recipe, seed: int
) -> list[Tensor]:
    torch.manual_seed(seed)
    width = inputs[0].shape[1]
    hidden, hidden_bias = (
        torch.randn(width, recipe.hidden) / width**0.5 / 2,
        torch.zeros(recipe.hidden),
    )
    out, direct, bias = torch.randn(recipe.hidden) * 0.05, torch.zeros(width), torch.tensor([-2.5])
    weights = [each.requires_grad_() for each in (hidden, hidden_bias, out, direct, bias)]
    groups: list[dict] = [{"params": weights[:-1]}, {"params": [bias], "weight_decay": 0}]
    optimiser = torch.optim.AdamW(groups, weight_decay=recipe.decay)
    steps = recipe.epochs * -(-len(inputs) // recipe.batch)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, recipe.rate, total_steps=steps)
    votes = [torch.tensor(each.votes, dtype=torch.float32)[each.judged] for each in rankings]
    listed = torch.tensor([each.listed for each in rankings])
    for _ in range(recipe.epochs):
        for batch in torch.randperm(len(inputs)).split(recipe.batch):
            chosen = batch.tolist()
            rows = torch.cat([inputs[n] for n in chosen])
            units = functional.dropout((rows @ hidden + hidden_bias).relu(), recipe.dropout)
            owners = torch.arange(len(batch)).repeat_interleave(
                torch.tensor([len(votes[n]) for n in chosen])
            )
            loss = _loss(
                units @ out + rows @ direct + bias,
                torch.cat([votes[n] for n in chosen]),
                owners,
                listed[batch],
            )
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            schedule.step()
    return [each.detach() for each in weights]


def fit_habits(pairs: Sequence[tuple[str, str]], vectors: Mapping[str, np.ndarray]) -> Habits:
    """Learn to pick each selection's replacement out of a batch's; the reverse counts for less."""
    torch.manual_seed(0)
    numbers = {phrase: number for number, phrase in enumerate(vectors)}
    table = torch.from_numpy(np.stack(list(vectors.values())))
    forward = torch.tensor([[numbers[phrase] for phrase in pair] for pair in pairs])
    links = torch.cat([forward, forward.flip(1)])
    worth = torch.tensor([1, 0.4]).repeat_interleave(len(pairs))
    start = torch.randn(table.shape[1], _HABIT_RANK) * 0.1
    weights = {"selection": start, "candidate": start.clone(), "favourite": start[:, 0] * 0}
    selection, candidate, favourite = (each.requires_grad_() for each in weights.values())
    optimiser = torch.optim.AdamW(weights.values(), weight_decay=0.05)
    batches = [each for _ in range(5) for each in torch.randperm(len(links)).split(512)]
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.02, total_steps=len(batches))
    for batch in batches:
        asked, answers = links[batch].T
        offered, right = answers.unique(return_inverse=True)
        offered = torch.cat([offered, torch.randint(len(table), (200,))])
        ones, others = table[asked], table[offered]
        learnt = functional.dropout(ones @ selection, 0.2) @ (others @ candidate).T
        scores = learnt + others @ favourite + LIKENESS * ones @ others.T
        scores = scores.masked_fill(asked[:, None] == offered, -30)
        optimiser.zero_grad()
        (functional.cross_entropy(scores, right, reduction="none") * worth[batch]).mean().backward()
        optimiser.step()
        schedule.step()
    return Habits({name: each.detach().numpy() for name, each in weights.items()})


def _loss(odds: Tensor, votes: Tensor, owners: Tensor, listed: Tensor) -> Tensor:
    """A softmax over each list, for the order; a logistic loss on full lists, for calibration."""
    totals = torch.zeros(len(listed)).index_add(0, owners, odds.clamp(-30, 30).exp())
    order = -(votes.sqrt() * (odds - totals.log()[owners])).sum()
    each = functional.binary_cross_entropy_with_logits(odds, (votes > 0).float(), reduction="none")
    return (order + (each * listed[owners]).sum()) / len(listed)
