"""The learnt judge of a rewrite's meaning and English.

Each token that is dropped, added or kept has some odds of spoiling the rewrite. Those of one
difference add up, and so do those of the kept tokens. A usable rewrite has no faulty part.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save
from torch import Tensor, nn
from torch.nn import functional

from paraphrase_engine.errors import InputError
from paraphrase_engine.sentences.guard.observer import DEPTHS, Observer
from paraphrase_engine.sentences.guard.pairs import Difference, Pair
from paraphrase_engine.sentences.guard.signals import TRAITS, Fate, Tokens, signals

SHIPPED = Path(__file__).with_name("judge.safetensors")


def faults_by_part(odds: Sequence[Tensor], tokens: Sequence[Tokens], count: int) -> Tensor:
    """From the tokens' log-odds to those of their `count` parts."""
    parts = torch.cat([each.parts for each in tokens])
    added = torch.cat(list(odds)).clamp(max=12).exp()
    return torch.full((count,), 1e-4).index_add(0, parts, added).log()


class JudgeWeights(nn.Module):
    """A row for each `Fate`. `entailment` is the digest of the model whose states they read."""

    def __init__(self, width: int, entailment: str) -> None:
        super().__init__()
        self.entailment = entailment
        self.states = nn.Buffer(torch.zeros(len(Fate), 2 * len(DEPTHS) * width))
        self.traits = nn.Buffer(torch.zeros(len(Fate), TRAITS))
        self.bias = nn.Buffer(torch.zeros(len(Fate)))

    def forward(self, tokens: Sequence[Tokens], count: int) -> Tensor:
        rows = zip(tokens, self.states, self.traits, self.bias, strict=True)
        odds = [each.states @ a + each.traits @ b + bias for each, a, b, bias in rows]
        return faults_by_part(odds, tokens, count)

    def save(self, path: Path) -> None:
        # `save_file` would make it unreadable to the account that serves.
        path.write_bytes(save(self.state_dict(), {"entailment": self.entailment}))

    @classmethod
    def load(cls, path: Path | None, entailment: str) -> "JudgeWeights":
        """By default, those that come with Prefer."""
        path = path or SHIPPED
        try:
            with safe_open(path, "pt") as file:
                tensors = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
                width = tensors["states"].shape[-1] // (2 * len(DEPTHS))
                weights = cls(width, file.metadata()["entailment"])
            weights.load_state_dict(tensors)
        except (OSError, SafetensorError, KeyError, TypeError, RuntimeError) as error:
            raise InputError(
                f"The weights for rewrites in {path} are missing or damaged."
            ) from error
        if weights.entailment != entailment:
            raise InputError(
                "The weights for rewrites were fitted with another entailment model. Change "
                "PREFER_ENTAILMENT_MODEL, or fit weights with train_rewrites and name their file "
                "in PREFER_REWRITE_WEIGHTS."
            )
        return weights


@dataclass(frozen=True)
class Assessment:
    # That the rewrite is usable.
    chance: float
    # That each difference is faulty.
    risks: Mapping[Difference, float] = field(default_factory=dict)


@dataclass(frozen=True)
class Judge:
    observer: Observer
    weights: JudgeWeights

    def assess(self, pair: Pair, surprise: float | None = None) -> Assessment:
        tokens = signals(pair, self.observer.observe(pair), surprise)
        faults = self.weights(tokens, len(pair.differences) + 1)
        # The exact rule has settled these.
        faults[:-1][list(map(pair.respells_a_number, pair.differences))] = -torch.inf
        risks = dict(zip(pair.differences, faults[:-1].sigmoid().tolist(), strict=True))
        return Assessment(float(functional.logsigmoid(-faults).sum().exp()), risks)
