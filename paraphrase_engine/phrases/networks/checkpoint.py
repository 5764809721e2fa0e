"""A model's files, and its linear layers in the fastest precision that this machine has."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Literal

import torch
from safetensors import SafetensorError, safe_open
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional

from paraphrase_engine.errors import InputError

Precision = Literal["float32", "bfloat16", "int8"]
Layer = Callable[[Tensor], Tensor]
# oneDNN compiles a kernel for each number of rows, so rows come in multiples of this.
_ROWS = 8


def best_precision() -> Precision:
    has = torch.cpu.get_capabilities().get
    if torch.cuda.is_available() or not has("avx2"):
        return "float32"
    return "bfloat16" if has("avx512_bf16") else "int8"


def _padded(rows: Tensor) -> Tensor:
    return functional.pad(rows, (0, 0, 0, -len(rows) % _ROWS))


def _bfloat16(weight: Tensor, bias: Tensor | None) -> Layer:
    packed = torch.ops.mkldnn._reorder_linear_weight(weight.bfloat16(), 64)
    bias = None if bias is None else bias.bfloat16()

    def layer(rows: Tensor) -> Tensor:
        padded = _padded(rows.bfloat16())
        product = torch.ops.mkldnn._linear_pointwise(padded, packed, bias, "none", [], "")
        return product[: len(rows)].float()

    return layer


def _int8(weight: Tensor, bias: Tensor | None) -> Layer:
    # Without VNNI, two products are summed in 16 bits, which leaves 7 for the weights.
    has = torch.cpu.get_capabilities().get
    top = 127 if has("avx512_vnni") or has("avx_vnni") else 63
    scales = weight.abs().amax(1).clamp_min(1e-12) / top
    integers = (weight / scales[:, None]).round().to(torch.int8)
    packed = torch.ops.onednn.qlinear_prepack(integers, [64, weight.shape[1]])
    zeros = torch.zeros(len(weight), dtype=torch.long)

    def layer(rows: Tensor) -> Tensor:
        # A scale for each token: a few tokens carry outliers that would flatten all the others.
        steps = rows.abs().amax(1, keepdim=True).clamp_min_(1e-12).div_(127)
        levels = _padded((rows / steps).add_(128.5).to(torch.uint8))
        product = torch.ops.onednn.qlinear_pointwise(
            levels, 1.0, 128, packed, scales, zeros, None, 1.0, 0, torch.float32, "none", [], ""
        )[: len(rows)].mul_(steps)
        return product if bias is None else product.add_(bias)

    return layer


class Checkpoint:
    def __init__(self, folder: Path, kinds: tuple[str, ...], precision: Precision) -> None:
        self.precision = precision
        on_gpu = precision == "float32" and torch.cuda.is_available()
        self.device = torch.device("cuda" if on_gpu else "cpu")
        try:
            self.config = json.loads((folder / "config.json").read_bytes())
            self.tokenizer = Tokenizer.from_buffer((folder / "tokenizer.json").read_bytes())
            self._path = folder / "model.safetensors"
            with safe_open(self._path, "pt") as file:
                stored = file.keys()
        except (OSError, ValueError, SafetensorError) as error:
            raise InputError(f"The model in {folder} cannot be read: {error}") from error
        kind = self.config.get("model_type")
        if kind not in kinds:
            raise InputError(f"The model in {folder} is {kind}, not {' or '.join(kinds)}.")
        self.tokenizer.no_padding()
        self.tokenizer.no_truncation()
        # A writer who types "<mask>" has typed three tokens of ordinary text.
        self.tokenizer.encode_special_tokens = True
        self._names = {name.removeprefix(f"{kind}."): name for name in stored}

    def __contains__(self, name: str) -> bool:
        return name in self._names

    def tensor(self, name: str) -> Tensor:
        return self.table(name).clone()

    def table(self, name: str) -> Tensor:
        """Mapped from the file, so only the rows that get read take up memory."""
        # Opened anew each time: one mapping would keep every layer's original in memory.
        with safe_open(self._path, "pt") as file:
            return file.get_tensor(self._names[name]).to(self.device, torch.float32)

    def linear(self, *names: str) -> Layer:
        """One layer whose output is that of the named layers, side by side."""
        weight = torch.cat([self.table(f"{name}.weight") for name in names])
        biases = [self.tensor(f"{name}.bias") for name in names if f"{name}.bias" in self]
        return self.layer(weight, torch.cat(biases) if biases else None)

    def layer(self, weight: Tensor, bias: Tensor | None = None) -> Layer:
        """(rows, in) -> (rows, out), float32 on both sides."""
        if self.precision == "float32":
            return lambda rows: functional.linear(rows, weight, bias)
        return (_bfloat16 if self.precision == "bfloat16" else _int8)(weight, bias)
