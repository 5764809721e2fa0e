"""Layers that make a large model fit and run on a small machine."""

from pathlib import Path

import torch
from safetensors import safe_open
from torch import Tensor, nn

from paraphrase_engine.inference.int8 import Int8Linear, has_int8_kernels

# The backbone's outliers are far larger than an encoder's.
BACKBONE_BLOCK = 64


class HalfLinear(nn.Module):
    """The stand-in on a GPU or an ARM processor: 16-bit weights, 32-bit inputs and outputs."""

    def __init__(self, weight: Tensor, device: torch.device) -> None:
        super().__init__()
        self.weight = weight.to(device, torch.bfloat16)

    def forward(self, inputs: Tensor) -> Tensor:
        return nn.functional.linear(inputs.bfloat16(), self.weight).float()


def compact_linear(weight: Tensor, device: torch.device) -> nn.Module:
    if has_int8_kernels(device):
        return Int8Linear(weight, block=BACKBONE_BLOCK)
    return HalfLinear(weight, device)


def quantise_linears(model: nn.Module) -> None:
    for name, child in model.named_children():
        if isinstance(child, nn.Linear):
            setattr(model, name, Int8Linear(child.weight, child.bias))
        else:
            quantise_linears(child)


def stored_weight(folder: Path, name: str) -> Tensor:
    """A view of the file. The pages that are read count as memory until it is dropped."""
    with safe_open(folder / "model.safetensors", "pt") as file:
        return file.get_tensor(name)


class DiskEmbedding(nn.Module):
    """An embedding table left on disk: it is hundreds of megabytes, and few rows are needed."""

    def __init__(self, folder: Path, name: str) -> None:
        super().__init__()
        self.folder, self.name = folder, name

    def forward(self, tokens: Tensor) -> Tensor:
        return stored_weight(self.folder, self.name)[tokens.cpu()].to(tokens.device, torch.float32)
