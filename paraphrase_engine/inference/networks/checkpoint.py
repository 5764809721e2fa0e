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
from paraphrase_engine.inference.int8 import Int8Linear, best_device, has_int8_kernels

Precision = Literal["float32", "int8"]
Layer = Callable[[Tensor], Tensor]


def best_precision() -> Precision:
    return "int8" if has_int8_kernels(best_device()) else "float32"


class Checkpoint:
    def __init__(self, folder: Path, kinds: tuple[str, ...], precision: Precision) -> None:
        self.precision = precision
        self.device = best_device() if precision == "float32" else torch.device("cpu")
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
        return Int8Linear(weight, bias).forward
