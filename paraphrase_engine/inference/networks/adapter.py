"""Low-rank additions to a frozen language model's upper blocks (LoRA; Hu et al., 2021)."""

from collections.abc import Sequence
from functools import partial

import torch
from torch import Tensor, nn

from paraphrase_engine.inference.networks.checkpoint import Layer
from paraphrase_engine.inference.networks.llama import Block, Llama

RANK, SCALE = 4, 8
# The lower third is left alone, so that training need not go back through it.
PLAIN_SHARE = 1 / 3


class _Addition(nn.Module):
    def __init__(self, outputs: int, inputs: int) -> None:
        super().__init__()
        self.narrow = nn.Parameter(torch.empty(RANK, inputs).uniform_(-1, 1) / inputs**0.5)
        self.widen = nn.Parameter(torch.zeros(RANK, outputs))

    def forward(self, frozen: Layer, rows: Tensor) -> Tensor:
        return torch.addmm(frozen(rows), rows @ self.narrow.T, self.widen, alpha=SCALE)


class Adapter(nn.Module):
    def __init__(self, model: Llama) -> None:
        super().__init__()
        self.first = round(len(model.blocks) * PLAIN_SHARE)
        self.additions = nn.ModuleDict(
            {
                f"{key}{number}": _Addition(*model.checkpoint.shape(*names))
                for number, block in enumerate(model.blocks[self.first :], self.first)
                for key, names in block.names.items()
            }
        )
        self.to(model.device)

    def over(self, blocks: Sequence[Block]) -> list[Block]:
        """Copies that share their weights."""
        adapted = list(blocks)
        for number, block in enumerate(blocks[self.first :], self.first):
            linears = block.linears.items()
            adapted[number] = block.with_linears(
                {key: partial(self.additions[f"{key}{number}"], its) for key, its in linears}
            )
        return adapted
