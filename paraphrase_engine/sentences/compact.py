"""Layers that make a large model fit and run on a small machine."""

import math
import platform
from functools import cache
from pathlib import Path

import torch
from safetensors import safe_open
from scipy.linalg import hadamard
from torch import Tensor, nn

# CPUs without VNNI add two products in 16 bits. With weights within 63, that cannot overflow.
WEIGHT_LEVELS = 63
INPUT_LEVELS = 127
INPUT_ZERO = 128
ROTATION_BLOCK = 128
ROWS_AT_A_TIME = 512


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def has_int8_kernels(device: torch.device) -> bool:
    return device.type == "cpu" and platform.machine().lower() in ("x86_64", "amd64")


@cache
def _rotation(size: int) -> Tensor:
    return torch.tensor(hadamard(size) / math.sqrt(size), dtype=torch.float32)


def _round_rows(rows: Tensor, levels: int) -> tuple[Tensor, Tensor]:
    """Whole numbers within ±levels, and the scale of each row.

    Language models hold a few features hundreds of times the size of the rest, and rounding to
    their scale gives nonsense. An orthogonal rotation spreads them out first; applied to both
    weights and inputs, it leaves their product as it was.
    """
    block = math.gcd(rows.shape[-1], ROTATION_BLOCK)
    rotated = (rows.float().reshape(-1, block) @ _rotation(block)).view(-1, rows.shape[-1])
    scales = rotated.abs().amax(dim=1, keepdim=True).clamp_(min=1e-12).div_(levels)
    return rotated.div_(scales).round_(), scales


class Int8Linear(nn.Module):
    def __init__(self, weight: Tensor, bias: Tensor | None = None) -> None:
        super().__init__()
        rounded = torch.empty(weight.shape, dtype=torch.int8)
        self.scales = torch.empty(len(weight))
        for start in range(0, len(weight), ROWS_AT_A_TIME):
            rows = slice(start, start + ROWS_AT_A_TIME)
            rounded[rows], scales = _round_rows(weight[rows].detach(), WEIGHT_LEVELS)
            self.scales[rows] = scales[:, 0]
        self.packed = torch.ops.onednn.qlinear_prepack(rounded, None)
        self.zeros = torch.zeros(len(weight), dtype=torch.long)
        self.bias = None if bias is None else bias.detach().float().clone()

    def forward(self, inputs: Tensor) -> Tensor:
        rounded, scales = _round_rows(inputs, INPUT_LEVELS)
        outputs = torch.ops.onednn.qlinear_pointwise(
            rounded.add_(INPUT_ZERO).to(torch.uint8), 1.0, INPUT_ZERO,
            self.packed, self.scales, self.zeros,
            None, 1.0, 0, torch.float32, "none", [], "",
        ).mul_(scales)  # fmt: skip
        if self.bias is not None:
            outputs += self.bias
        return outputs.view(*inputs.shape[:-1], -1)


class HalfLinear(nn.Module):
    """The stand-in on a GPU or an ARM processor: 16-bit weights, 32-bit inputs and outputs."""

    def __init__(self, weight: Tensor, device: torch.device) -> None:
        super().__init__()
        self.weight = weight.to(device, torch.bfloat16)

    def forward(self, inputs: Tensor) -> Tensor:
        return nn.functional.linear(inputs.bfloat16(), self.weight).float()


def compact_linear(weight: Tensor, device: torch.device) -> nn.Module:
    return Int8Linear(weight) if has_int8_kernels(device) else HalfLinear(weight, device)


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
