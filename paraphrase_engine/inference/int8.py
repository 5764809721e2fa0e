"""Linear layers in 8-bit integers, which make the models fit and run on a small x86 machine."""

import ctypes
import math
import platform
from functools import cache

import torch
from scipy.linalg import hadamard
from torch import Tensor, nn

_INPUT_LEVELS, _INPUT_ZERO = 127, 128
# Converting to integers cuts the fraction off, so half a level is added first.
_INPUT_OFFSET = _INPUT_ZERO + 0.5
_WEIGHT_ROWS_AT_A_TIME = 512
# oneDNN compiles a kernel for each number of rows, so rows come in multiples of this.
_ROW_STEP = 8
# glibc keeps the gaps that converting a model leaves between its layers: a tenth of its size.
_release_freed_memory = getattr(ctypes.CDLL(None), "malloc_trim", lambda spare: 0)


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def has_int8_kernels(device: torch.device) -> bool:
    return device.type == "cpu" and platform.machine().lower() in ("x86_64", "amd64")


def _weight_levels() -> int:
    """Without VNNI, two products are summed in 16 bits, which leaves 7 for the weights."""
    has = torch.cpu.get_capabilities().get
    return 127 if has("avx512_vnni") or has("avx_vnni") else 63


@cache
def _rotation(size: int) -> Tensor:
    return torch.tensor(hadamard(size) / math.sqrt(size), dtype=torch.float32)


def _rotated(rows: Tensor, rotation: Tensor, levels: int) -> tuple[Tensor, Tensor]:
    """The rows, rotated, and the size of one level in each."""
    rotated = (rows.float().reshape(-1, len(rotation)) @ rotation).view(-1, rows.shape[-1])
    return rotated, rotated.abs().amax(1, keepdim=True).clamp_min_(1e-12).div_(levels)


class Int8Linear(nn.Module):
    """Language models hold a few features hundreds of times the size of the rest, and rounding
    to their scale gives nonsense. So each `block` of features is rotated first, which spreads
    them out. Applied to both weights and inputs, that leaves their product as it was.
    A wider block is more exact, and slower.
    """

    def __init__(self, weight: Tensor, bias: Tensor | None = None, *, block: int = 16) -> None:
        super().__init__()
        self.rotation = _rotation(math.gcd(weight.shape[1], block))
        rounded = torch.empty(weight.shape, dtype=torch.int8)
        self.scales = torch.empty(len(weight))
        for start in range(0, len(weight), _WEIGHT_ROWS_AT_A_TIME):
            rows = slice(start, start + _WEIGHT_ROWS_AT_A_TIME)
            rotated, steps = _rotated(weight[rows].detach(), self.rotation, _weight_levels())
            rounded[rows], self.scales[rows] = rotated.div_(steps).round_(), steps[:, 0]
        self.packed = torch.ops.onednn.qlinear_prepack(rounded, [64, weight.shape[1]])
        self.zeros = torch.zeros(len(weight), dtype=torch.long)
        self.bias = None if bias is None else bias.detach().float().clone()
        _release_freed_memory(0)

    def forward(self, inputs: Tensor) -> Tensor:
        rotated, steps = _rotated(inputs, self.rotation, _INPUT_LEVELS)
        count, width = rotated.shape
        levels = torch.empty(count + -count % _ROW_STEP, width, dtype=torch.uint8)
        # addcdiv, and a direct cast to uint8, are each several times slower.
        levels[:count] = rotated.div_(steps).add_(_INPUT_OFFSET).short()
        outputs = torch.ops.onednn.qlinear_pointwise.default(
            levels, 1.0, _INPUT_ZERO, self.packed, self.scales, self.zeros,
            None, 1.0, 0, torch.float32, "none", [], "",
        )[:count]  # fmt: skip
        if self.bias is None:
            outputs.mul_(steps)
        else:
            torch.addcmul(self.bias, outputs, steps, out=outputs)
        return outputs.view(*inputs.shape[:-1], -1)
