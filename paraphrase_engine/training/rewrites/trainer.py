"""Fits the judge: logistic regression over the main directions of the frozen models' states."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from paraphrase_engine.errors import InputError
from paraphrase_engine.inference.devices import Backend
from paraphrase_engine.inference.loader import Snapshots
from paraphrase_engine.progress import Progress
from paraphrase_engine.sentences.guard.judge import JudgeWeights, faults_by_part
from paraphrase_engine.sentences.guard.observer import DEPTHS
from paraphrase_engine.sentences.guard.sieve import LEAST_CHANCES
from paraphrase_engine.sentences.guard.signals import Fate, Tokens, signals
from paraphrase_engine.sentences.models import load_observer
from paraphrase_engine.training.corrections.texts import digest
from paraphrase_engine.training.rewrites.examples import Example
from paraphrase_engine.training.rewrites.memory import observation_of
from paraphrase_engine.training.rewrites.variants import made_by_rule

DIRECTIONS, SAMPLE, FOLDS, STEPS = 256, 4000, 4, 60
# Against large weights: on the states, and on the traits.
STATE_PENALTY, TRAIT_PENALTY = 5e-5, 1e-3
# What an example that is made by rule counts for, beside a real one.
RULE_WEIGHT = 0.5


class _Reduced(NamedTuple):
    """Tokens with few, standardised columns. The other fields lead back to the originals."""

    tokens: Tokens
    to_states: Tensor
    state_mean: Tensor
    trait_mean: Tensor
    trait_spread: Tensor


def _reduced(tokens: Tokens) -> _Reduced:
    states = tokens.states.float()
    mean, spread = states.mean(0), states.std(0) + 1e-6
    states.sub_(mean).div_(spread)
    sample = states[torch.randperm(len(states))[:SAMPLE]]
    *_, directions = torch.svd_lowrank(sample, min(DIRECTIONS, *sample.shape), niter=1)
    directions /= len(directions) ** 0.5
    trait_mean, trait_spread = tokens.traits.mean(0), tokens.traits.std(0) + 1e-3
    small = Tokens(states @ directions, (tokens.traits - trait_mean) / trait_spread, tokens.parts)
    return _Reduced(small, directions / spread[:, None], mean, trait_mean, trait_spread)


def _fit(tokens: Sequence[Tokens], faulty: Tensor, shares: Tensor) -> tuple[list[Tensor], Tensor]:
    """For each fate, weights for the states, then the traits, then 1. Also each part's log-odds."""
    inputs = [functional.pad(torch.cat(each[:2], 1), (0, 1), value=1) for each in tokens]
    rows = [functional.pad(torch.zeros(x.shape[1] - 1), (0, 1), value=-3) for x in inputs]
    shares = functional.normalize(shares, p=1, dim=0) * len(shares)
    optimiser = torch.optim.LBFGS(
        [row.requires_grad_() for row in rows], max_iter=STEPS, line_search_fn="strong_wolfe"
    )

    def odds() -> Tensor:
        each = [x @ row for x, row in zip(inputs, rows, strict=True)]
        return faults_by_part(each, tokens, len(faulty))

    def loss() -> Tensor:
        optimiser.zero_grad()
        total = functional.binary_cross_entropy_with_logits(odds(), faulty, shares)
        for row, each in zip(rows, tokens, strict=True):
            states, traits = row[:-1].tensor_split([each.states.shape[1]])
            total = total + STATE_PENALTY * states @ states + TRAIT_PENALTY * traits @ traits
        total.backward()
        return total

    optimiser.step(loss)
    return [row.detach() for row in rows], odds().detach()


def _report(examples: Sequence[Example], chances: Tensor) -> str:
    usable = torch.tensor([each.is_usable for each in examples])
    area = (chances[usable, None] > chances[~usable]).float().mean()
    lines = [
        f"{len(usable)} labelled rewrites, {usable.float().mean():.0%} usable. "
        f"Held out in {FOLDS} folds, the area under the ROC curve is {area:.2f}."
    ]
    for least in LEAST_CHANCES:
        passed = usable[chances >= least].float()
        lines.append(f"At a chance of {least} or more: {len(passed)}, {passed.mean():.0%} usable.")
    return "\n".join(lines)


def train_judge(
    labelled: Sequence[Example],
    corrections_file: Path | None,
    cache: Path,
    progress: Progress,
    snapshots: Snapshots,
    backend: Backend,
) -> tuple[JudgeWeights, str]:
    """The weights, and how they did on sentences that they were not fitted to."""
    observer, corrector = load_observer(snapshots, backend, corrections_file)
    if corrector is None:
        raise InputError("The judge needs weights for corrections that suit the gap filler.")
    head = sum(float(each.double().sum()) for each in corrector.weights.head.state_dict().values())
    models = f"{snapshots['entailment'].digest} {snapshots['reader'].digest} {head:.3f}"
    examples = [*labelled, *made_by_rule(labelled)]
    found, faults, owners = [], list[bool](), list[int]()
    for number, example in enumerate(examples):
        progress("Reading rewrites", number / len(examples))
        seen = observation_of(example.pair, observer, cache, models)
        tokens = signals(example.pair, seen, example.surprise)
        found.append([Tokens(t.states.half(), t.traits, t.parts + len(faults)) for t in tokens])
        faults += example.faults
        owners += [number] * len(example.faults)
    progress("Fitting", 0)
    torch.manual_seed(0)
    reduced = [
        _reduced(Tokens(*map(torch.cat, zip(*(each[fate] for each in found), strict=True))))
        for fate in Fate
    ]
    tokens, faulty, owner = (
        [r.tokens for r in reduced],
        torch.tensor(faults).float(),
        torch.tensor(owners),
    )
    shares = torch.where(owner < len(labelled), 1, RULE_WEIGHT)
    folds = torch.tensor([int(digest(e.pair.source)[:6], 16) % FOLDS for e in examples])[owner]
    held_out = sum(
        (_fit(tokens, faulty, shares * (folds != n))[1] * (folds == n) for n in range(FOLDS)),
        torch.zeros(len(faulty)),
    )
    chances = torch.zeros(len(examples)).index_add(0, owner, functional.logsigmoid(-held_out)).exp()
    width = len(reduced[0].to_states) // (2 * len(DEPTHS))
    weights = JudgeWeights(width, snapshots["entailment"].digest)
    for fate, row, its in zip(Fate, _fit(tokens, faulty, shares)[0], reduced, strict=True):
        states, traits = row[:-1].tensor_split([its.to_states.shape[1]])
        weights.states[fate], weights.traits[fate] = (
            its.to_states @ states,
            traits / its.trait_spread,
        )
        shift = weights.states[fate] @ its.state_mean + weights.traits[fate] @ its.trait_mean
        weights.bias[fate] = row[-1] - shift
    return weights, _report(labelled, chances[: len(labelled)])
