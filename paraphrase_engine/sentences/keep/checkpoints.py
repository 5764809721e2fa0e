"""Trained layers on disk: one safetensors file, with the model's settings in its header."""

import json
from dataclasses import asdict
from pathlib import Path

from safetensors import SafetensorError, safe_open
from safetensors.torch import save as as_bytes
from torch import Tensor

from paraphrase_engine.errors import InputError
from paraphrase_engine.sentences.keep.settings import ModelSettings

FORMAT = 2


def save(path: Path, tensors: dict[str, Tensor], settings: ModelSettings, **notes: object) -> None:
    header = json.dumps({"format": FORMAT, "settings": asdict(settings), "notes": notes})
    unfinished = path.with_name(f"{path.name}.part")
    # On a card, an LSTM's weights are views of one block, which safetensors may refuse.
    apart = {name: tensor.cpu().contiguous() for name, tensor in tensors.items()}
    # `save_file` would make it unreadable to the account that serves.
    unfinished.write_bytes(as_bytes(apart, {"keep": header}))
    unfinished.replace(path)


def load(path: Path) -> tuple[dict[str, Tensor], ModelSettings, dict]:
    try:
        with safe_open(path, "pt") as file:
            header = json.loads((file.metadata() or {})["keep"])
            tensors = {name: file.get_tensor(name).clone() for name in file.keys()}  # noqa: SIM118
    except (OSError, SafetensorError, KeyError):
        raise InputError(f"{path} is not a model written by train_keep or train_adapter.") from None
    if header["format"] > FORMAT:
        raise InputError(f"{path} was written by a newer release of Prefer.")
    values: dict = {
        k: tuple(v) if isinstance(v, list) else v for k, v in header["settings"].items()
    }
    return tensors, ModelSettings(**values), header["notes"]
