"""Layers that were converted to int8, kept on disk: a folder for each model, a file for each layer.

A file is mapped, not read, so that every process on the machine shares one copy. It holds the
packed weight, the scales, oneDNN's layout, padding, and then the numbers of `_TRAILER`.
"""

import ctypes
import errno
import hashlib
import logging
import os
import shutil
import struct
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

import numpy as np
import torch
from filelock import FileLock
from torch import Tensor

from paraphrase_engine.inference import onednn
from paraphrase_engine.inference.digests import assets_folder, sha256
from paraphrase_engine.inference.int8 import Int8Weight

# Raise it when the file's layout changes, or the rounding, or what a layer's name stands for.
FORMAT = 1
# Conversions can be done without, so they leave the disk more room than downloads do.
SPARE_BYTES = 1_000_000_000
UNUSED_SECONDS = 30 * 24 * 3600
# Inputs, outputs, bytes of the weight, bytes of the layout, and the checksum of all before it.
_TRAILER = struct.Struct("<5Q")
# glibc keeps the gaps that converting a model leaves between its layers: a tenth of its size.
_release_freed_memory = getattr(ctypes.CDLL(None), "malloc_trim", lambda spare: 0)

logger = logging.getLogger(__name__)


def _short_hash(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:16]


def _format() -> str:
    """The packing depends on torch's release and on the processor's instructions."""
    instructions = sorted(name for name, has in torch.cpu.get_capabilities().items() if has is True)
    return _short_hash((FORMAT, str(torch.__version__), instructions))


def _checksum(*parts: bytes | np.ndarray) -> int:
    """A sum of 64-bit words: it finds lost or changed blocks at the speed of memory."""
    return sum((int(np.frombuffer(part, np.uint64).sum()) for part in parts), 1) % 2**64


def _read(path: Path, block: int) -> Int8Weight | None:
    """None if the file is missing or damaged."""
    try:
        content = torch.from_file(str(path), size=path.stat().st_size, dtype=torch.uint8)
        *shape, weight_bytes, layout_bytes, checksum = _TRAILER.unpack(
            content[-_TRAILER.size :].numpy()
        )
        if checksum != _checksum(content[:-8].numpy()):
            return None
        lengths = [weight_bytes, 4 * shape[1], layout_bytes]
        weight, scales, layout = content[: sum(lengths)].split(lengths)
        packed = onednn.over_bytes(weight, layout, shape)
        return Int8Weight(packed, torch.from_numpy(scales.numpy().copy().view(np.float32)), block)
    except (OSError, RuntimeError, ValueError, struct.error):
        return None


def _write(path: Path, weight: Int8Weight) -> None:
    content, layout = onednn.to_bytes(weight.packed)
    if shutil.disk_usage(path.parent).free < len(content) + SPARE_BYTES:
        raise OSError(errno.ENOSPC, "the disk is nearly full")
    body = content + weight.scales.numpy().tobytes() + layout
    numbers = _TRAILER.pack(*weight.packed.shape, len(content), len(layout), 0)[:-8]
    body += bytes(-len(body) % 8) + numbers
    # One name will do under the lock, so the next try overwrites what a killed one left.
    part = path.with_name("part")
    try:
        with part.open("wb") as file:
            file.writelines([body, struct.pack("<Q", _checksum(body))])
        part.replace(path)
    finally:
        part.unlink(missing_ok=True)


@cache
def _warn_once(folder: Path, cause: str | None) -> None:
    logger.warning("Cannot keep converted models in %s (%s), so starts are slow.", folder, cause)


class Conversions:
    """The layers of one file of weights."""

    def __init__(self, weights: Path) -> None:
        self._model = sha256(weights)[:16]
        self.folder = assets_folder() / "int8" / f"{self._model}-{_format()}"
        with suppress(OSError):
            os.utime(self.folder)

    def weight(self, name: str, read: Callable[[], Tensor], block: int) -> Int8Weight:
        """`read` gives the original, and is called only if no sound conversion is kept."""
        path = self.folder / _short_hash((name, block))
        weight = _read(path, block)
        if weight is None:
            weight = self._convert(path, read, block)
            _release_freed_memory(0)
        return weight

    def _convert(self, path: Path, read: Callable[[], Tensor], block: int) -> Int8Weight:
        convert = cache(lambda: Int8Weight.convert(read(), block))
        try:
            if not self.folder.exists():
                self._remove_stale()
            self.folder.mkdir(parents=True, exist_ok=True)
            with FileLock(self.folder / "lock"):
                if made_meanwhile := _read(path, block):
                    return made_meanwhile
                _write(path, convert())
        except OSError as error:
            _warn_once(self.folder.parent, error.strerror)
        return _read(path, block) or convert()

    def _remove_stale(self) -> None:
        """A process that has mapped one of these files keeps it until it ends."""
        for other in self.folder.parent.glob("*"):
            with suppress(OSError):
                unused = time.time() - other.stat().st_mtime > UNUSED_SECONDS
                if other != self.folder and (unused or other.name.startswith(self._model)):
                    shutil.rmtree(other)
