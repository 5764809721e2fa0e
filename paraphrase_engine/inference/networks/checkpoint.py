"""A model's files, as the tensors and layers of one backend."""

import json
from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError, safe_open
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional

from paraphrase_engine.errors import InputError
from paraphrase_engine.inference.conversions import Conversions
from paraphrase_engine.inference.devices import Backend
from paraphrase_engine.inference.int8 import Int8Linear
from paraphrase_engine.inference.snapshots import weight_files

Layer = Callable[[Tensor], Tensor]


def read_config(folder: Path, name: str = "config.json") -> dict[str, Any]:
    try:
        return json.loads((folder / name).read_bytes())
    except (OSError, ValueError) as error:
        raise InputError(f"The model in {folder} cannot be read: {error}") from error


def _read_tokenizer(folder: Path) -> Tokenizer:
    if (folder / "tokenizer.json").exists():
        return Tokenizer.from_buffer((folder / "tokenizer.json").read_bytes())
    from transformers import AutoTokenizer

    return AutoTokenizer.from_pretrained(folder).backend_tokenizer


def _names_in(path: Path) -> list[str]:
    with safe_open(path, "pt") as file:
        return file.keys()


class Checkpoint:
    """`block` is that of `Int8Weight`. Off int8, linear layers keep their weights in `dtype`."""

    def __init__(
        self,
        folder: Path,
        kinds: tuple[str, ...],
        backend: Backend,
        *,
        block: int = 16,
        dtype: torch.dtype = torch.float32,
    ) -> None:
        self.backend, self.device, self._block, self._dtype = backend, backend.device, block, dtype
        self.config, self._folder = read_config(folder), folder
        kind = self.config.get("model_type", "")
        if kind not in kinds:
            raise InputError(f"The model in {folder} is {kind}, not {' or '.join(kinds)}.")
        try:
            self.tokenizer = _read_tokenizer(folder)
            paths = [folder / name for name in weight_files(folder)]
            stored = {name: path for path in paths for name in _names_in(path)}
        except (OSError, ValueError, SafetensorError) as error:
            raise InputError(f"The model in {folder} cannot be read: {error}") from error
        self.tokenizer.no_padding()
        self.tokenizer.no_truncation()
        # A writer who types "<mask>" has typed three tokens of ordinary text.
        self.tokenizer.encode_special_tokens = True
        prefix = f"{kind.partition('-')[0]}."
        self._names = {name.removeprefix(prefix): (path, name) for name, path in stored.items()}

    def __contains__(self, name: str) -> bool:
        return name in self._names

    @cached_property
    def conversions(self) -> Conversions:
        return Conversions(self._folder)

    def _stored(self, name: str) -> Tensor:
        """A view of the file. The pages that are read count as memory until it is dropped."""
        if name not in self:
            raise InputError(f"The model in {self._folder} is of another kind: no {name}.")
        # Opened anew each time: one mapping would keep every layer's original in memory.
        path, stored = self._names[name]
        with safe_open(path, "pt") as file:
            return file.get_tensor(stored)

    def tensor(self, name: str) -> Tensor:
        return self._stored(name).to(self.device, torch.float32, copy=True)

    def table(self, name: str) -> Tensor:
        """Mapped from the file if it can be, so that only the rows that get read take memory."""
        return self._stored(name).to(self.device, torch.float32)

    def rows(self, name: str, tokens: Tensor) -> Tensor:
        """From an embedding table that stays on disk: it is huge, and few rows are needed."""
        return self._stored(name)[tokens.cpu()].to(self.device, torch.float32)

    def norm(self, name: str) -> Layer:
        weight, bias = (self.tensor(f"{name}.{part}") for part in ("weight", "bias"))
        epsilon = self.config["layer_norm_eps"]
        return lambda rows: functional.layer_norm(rows, weight.shape, weight, bias, epsilon)

    def shape(self, *names: str) -> tuple[int, int]:
        """The outputs and inputs of `linear`."""
        shapes = [self._stored(f"{name}.weight").shape for name in names]
        return sum(shape[0] for shape in shapes), shapes[0][1]

    def weight(self, *names: str, scale: float = 1) -> Tensor:
        weight = torch.cat([self._stored(f"{name}.weight") for name in names])
        return weight if scale == 1 else weight.float() * scale

    def linear(self, *names: str, bias: str = "", scale: float = 1) -> Layer:
        """One layer whose output is that of the named layers, side by side. Float32 on both sides.

        `bias` and `scale` are for an output layer that reuses the embeddings.
        """
        biases = [bias] if bias else [f"{name}.bias" for name in names if f"{name}.bias" in self]
        offsets = torch.cat([self.tensor(name) for name in biases]) if biases else None
        read = partial(self.weight, *names, scale=scale)
        if self.backend.precision == "int8":
            kept = self.conversions.weight((names, scale), read, self._block)
            return Int8Linear(kept, offsets)
        dtype = self._dtype
        weight = read().to(self.device, dtype)
        offsets = None if offsets is None else offsets.to(dtype)
        return lambda rows: functional.linear(rows.to(dtype), weight, offsets).float()
