"""Linear layers in 8-bit integers, which make the models fit and run on a small x86 machine."""

import math
from dataclasses import dataclass
from functools import cache

import torch
from torch import Tensor

_INPUT_LEVELS, _INPUT_ZERO = 127, 128
# Converting to integers cuts the fraction off, so half a level is added first.
_INPUT_OFFSET = _INPUT_ZERO + 0.5
_WEIGHT_ROWS_AT_A_TIME = 512
# oneDNN compiles a kernel for each number of rows, so rows come in multiples of this.
_ROW_STEP = 8


def _weight_levels() -> int:
    """Without VNNI, two products are summed in 16 bits, which leaves 7 for the weights."""
    has = torch.cpu.get_capabilities().get
    return 127 if has("avx512_vnni") or has("avx_vnni") else 63


@cache
def _rotation(width: int, block: int) -> Tensor:
    """A Hadamard matrix, by Sylvester's construction."""
    signs = torch.ones(1, 1, dtype=torch.float64)
    while len(signs) < math.gcd(width, block):
        signs = torch.kron(signs.new_tensor([[1, 1], [1, -1]]), signs)
    return (signs / math.sqrt(len(signs))).float()


def _rotated(rows: Tensor, block: int, levels: int) -> tuple[Tensor, Tensor]:
    """The rows, rotated, and the size of one level in each."""
    rotation = _rotation(rows.shape[-1], block)
    rotated = (rows.float().reshape(-1, len(rotation)) @ rotation).view(-1, rows.shape[-1])
    return rotated, rotated.abs().amax(1, keepdim=True).clamp_min_(1e-12).div_(levels)


@dataclass(frozen=True)
class Int8Weight:
    """Language models hold a few features hundreds of times the size of the rest, and rounding
    to their scale gives nonsense. So each `block` of features is rotated first, which spreads
    them out. Applied to both weights and inputs, that leaves their product as it was.
    A wider block is more exact, and slower.
    """

    # (in, out), in the order in which oneDNN's kernel for this processor reads it.
    packed: Tensor
    scales: Tensor
    block: int

    @classmethod
    def convert(cls, weight: Tensor, block: int) -> "Int8Weight":
        rounded, scales = torch.empty(weight.shape, dtype=torch.int8), torch.empty(len(weight))
        for start in range(0, len(weight), _WEIGHT_ROWS_AT_A_TIME):
            rows = slice(start, start + _WEIGHT_ROWS_AT_A_TIME)
            rotated, steps = _rotated(weight[rows], block, _weight_levels())
            rounded[rows], scales[rows] = rotated.div_(steps).round_(), steps[:, 0]
        return cls(torch.ops.onednn.qlinear_prepack(rounded, [64, weight.shape[1]]), scales, block)


class Int8Linear:
    def __init__(self, weight: Int8Weight, bias: Tensor | None = None) -> None:
        self.weight, self.bias = weight, bias
        self.zeros = torch.zeros(len(weight.scales), dtype=torch.long)

    def __call__(self, inputs: Tensor) -> Tensor:
        rotated, steps = _rotated(inputs, self.weight.block, _INPUT_LEVELS)
        count, width = rotated.shape
        levels = torch.empty(count + -count % _ROW_STEP, width, dtype=torch.uint8)
        # addcdiv, and a direct cast to uint8, are each several times slower.
        levels[:count] = rotated.div_(steps).add_(_INPUT_OFFSET).short()
        outputs = torch.ops.onednn.qlinear_pointwise.default(
            levels, 1.0, _INPUT_ZERO, self.weight.packed, self.weight.scales, self.zeros,
            None, 1.0, 0, torch.float32, "none", [], "",
        )[:count]  # fmt: skip
        if self.bias is None:
            outputs.mul_(steps)
        else:
            torch.addcmul(self.bias, outputs, steps, out=outputs)
        return outputs.view(*inputs.shape[:-1], -1)
