"""Fits the gates: to edits that undo a corruption, and to verdicts on edits of learners' text."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch.nn import functional

from paraphrase_engine.corrections.signals import FULL, QUICK, Signals, Slow
from paraphrase_engine.corrections.weights import Gate

STEPS, LEARNING_RATE = 200, 0.02
# Learners' own mistakes are what the gate will meet.
CORRUPTED_WEIGHT = 0.4
# Of the squared weights, against a sum of losses.
DECAY = {"direct.weight": 4.0, "hidden.weight": 10.0, "out.weight": 10.0}


@dataclass(frozen=True)
class Example:
    signals: Signals
    is_right: bool
    weight: float = 1


def fit_gate(names: Sequence[str], examples: Sequence[Example]) -> Gate:
    torch.manual_seed(0)
    gate = Gate(names)
    matrix = gate.matrix([each.signals for each in examples])
    gate.mean, gate.spread = matrix.mean(0), matrix.std(0).clamp_min(0.3)
    target, weight = torch.tensor([(each.is_right, each.weight) for each in examples]).float().T
    optimiser = torch.optim.Adam(gate.parameters(), LEARNING_RATE)
    for _ in range(STEPS):
        loss = functional.binary_cross_entropy_with_logits(
            gate(matrix), target, weight, reduction="sum"
        ) + sum(decay * gate.get_parameter(name).square().sum() for name, decay in DECAY.items())
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
    return gate.eval()


def fit_gates(corrupted: Sequence[Example], learners: Sequence[Example]) -> tuple[Gate, Gate]:
    """Only the `learners` have the backbone's signals."""
    lighter = [Example(each.signals, each.is_right, CORRUPTED_WEIGHT) for each in corrupted]
    quick = fit_gate(QUICK, [*lighter, *learners])
    with_odds = [
        Example(each.signals | {Slow.QUICK_ODDS: odds}, each.is_right, each.weight)
        for each, odds in zip(learners, quick.log_odds([e.signals for e in learners]), strict=True)
    ]
    return quick, fit_gate(FULL, with_odds)
