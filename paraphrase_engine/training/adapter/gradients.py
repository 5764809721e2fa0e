"""Lets gradients pass back through frozen int8 layers, at the speed of int8."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import torch
from torch import Tensor

from paraphrase_engine.inference.int8 import Int8Linear, Int8Weight
from paraphrase_engine.inference.networks.checkpoint import Checkpoint, Layer


class _ThereAndBack(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, there: Layer, back: Layer, rows: Tensor) -> Tensor:
        context.back = back
        return there(rows)

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[None, None, Tensor]:
        return None, None, context.back(*gradients)


def with_gradient(layer: Layer, file: Checkpoint, names: Sequence[str], scale: float = 1) -> Layer:
    """The gradient of a linear layer is one too, with its weights transposed."""
    if not isinstance(layer, Int8Linear):
        return layer
    transposed = file.weight(*names, scale=scale).T.contiguous()
    back = Int8Linear(Int8Weight.convert(transposed, layer.weight.block))
    return partial(_ThereAndBack.apply, layer, back)
