"""Everything that `prefer train_corrections` fits, in one file."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save
from torch import Tensor, nn
from torch.nn import functional

from paraphrase_engine.corrections.detector import Head
from paraphrase_engine.corrections.signals import FULL, QUICK, Signals
from paraphrase_engine.errors import InputError

SHIPPED = Path(__file__).with_name("trained.safetensors")
_HIDDEN = 48
_WAY_OUT = "fit weights with train_corrections and name their file in PREFER_CORRECTION_WEIGHTS"


class Gate(nn.Module):
    """The log-odds that a teacher would make an edit."""

    mean: Tensor
    spread: Tensor

    def __init__(self, names: Sequence[str]) -> None:
        super().__init__()
        self.names = names
        self.register_buffer("mean", torch.zeros(len(names)))
        self.register_buffer("spread", torch.ones(len(names)))
        self.direct, self.hidden = nn.Linear(len(names), 1), nn.Linear(len(names), _HIDDEN)
        self.out = nn.Linear(_HIDDEN, 1, bias=False)

    def matrix(self, rows: Sequence[Signals]) -> Tensor:
        values = [[float(row[name]) for name in self.names] for row in rows]
        return torch.tensor(values).view(len(rows), len(self.names))

    def forward(self, matrix: Tensor) -> Tensor:
        scaled = ((matrix - self.mean) / self.spread).clamp(-4, 4)
        return (self.direct(scaled) + self.out(functional.gelu(self.hidden(scaled))))[:, 0]

    @torch.no_grad()
    def log_odds(self, rows: Sequence[Signals]) -> list[float]:
        return self(self.matrix(rows)).tolist()


@dataclass(frozen=True, eq=False)
class Weights:
    head: Head
    # Judges alone while the backbone has not spoken. After that, its verdict is one more signal.
    quick: Gate
    full: Gate
    # The digest of the RoBERTa whose states the head reads.
    reader: str
    # Learners' sentences score about 4, and the same words shuffled about -2.
    least_clarity: float = -0.5

    def _modules(self) -> nn.Module:
        return nn.ModuleDict({"head": self.head, "quick": self.quick, "full": self.full})

    def checked(self, digest: str) -> "Weights":
        if digest != self.reader:
            raise InputError(
                "The weights for corrections were fitted with another gap filler. "
                f"Change PREFER_PHRASE_GAP_FILLER_MODEL, or {_WAY_OUT}."
            )
        return self

    def save(self, path: Path) -> None:
        about = {
            "reader": self.reader,
            "signals": json.dumps(FULL),
            "least_clarity": str(self.least_clarity),
        }
        # `save_file` would make it unreadable to the account that serves.
        path.write_bytes(save(self._modules().state_dict(), about))

    @classmethod
    def load(cls, path: Path | None = None) -> "Weights":
        """By default, those that come with Prefer."""
        path = path or SHIPPED
        try:
            with safe_open(path, "pt") as file:
                tensors = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
                about: Mapping[str, str] = file.metadata()
            if tuple(json.loads(about["signals"])) != FULL:
                raise InputError(
                    f"{path} was fitted to other signals than this release has. "
                    f"Unset PREFER_CORRECTION_WEIGHTS, or {_WAY_OUT}."
                )
            head, least_clarity = Head(len(tensors["head.mean"])), float(about["least_clarity"])
            weights = cls(head, Gate(QUICK), Gate(FULL), about["reader"], least_clarity)
            weights._modules().eval().load_state_dict(tensors)
        except (OSError, SafetensorError, KeyError, TypeError, ValueError, RuntimeError) as error:
            raise InputError(
                f"The weights for corrections in {path} are missing or damaged."
            ) from error
        return weights
