"""What is slow to derive from a model's weights, kept on disk: above all, its layers in int8.

Each model has a folder, and each layer a file. A file is mapped, not read, so that every process on
the machine shares one copy. It holds its parts, each padded to 64 bits, and then as 64-bit numbers
their lengths, their count, and a checksum of all the rest.
"""

import errno
import hashlib
import logging
import os
import shutil
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

import numpy as np
import torch
from filelock import FileLock
from torch import Tensor

from paraphrase_engine.inference import onednn
from paraphrase_engine.inference.digests import assets_folder
from paraphrase_engine.inference.int8 import Int8Weight
from paraphrase_engine.inference.machine import release_freed_memory
from paraphrase_engine.inference.snapshots import weights_digest

# Raise it when the file's layout changes, or the arithmetic behind anything that is kept.
FORMAT = 2
# Conversions can be done without, so they leave the disk more room than downloads do.
SPARE_BYTES = 1_000_000_000
UNUSED_SECONDS = 30 * 24 * 3600

logger = logging.getLogger(__name__)


def _short_hash(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:16]


def _format() -> str:
    """The packing depends on torch's release and on the processor's instructions."""
    instructions = sorted(name for name, has in torch.cpu.get_capabilities().items() if has is True)
    return _short_hash((FORMAT, str(torch.__version__), instructions))


def _checksum(words: np.ndarray) -> np.ndarray:
    """A plain sum finds lost or changed blocks, at the speed of memory. Zeros do not pass."""
    return ~words.sum(keepdims=True)


def _joined(parts: Sequence[bytes]) -> np.ndarray:
    padded = (np.frombuffer(part + bytes(-len(part) % 8), np.uint64) for part in parts)
    words = np.concatenate([*padded, np.array([*map(len, parts), len(parts)], np.uint64)])
    return np.concatenate([words, _checksum(words)])


def _parts(words: np.ndarray) -> list[Tensor]:
    content, start, parts = torch.from_numpy(words.view(np.uint8)), 0, []
    for length in words[-2 - int(words[-2]) : -2].tolist():
        parts.append(content[start : start + length])
        start += length + -length % 8
    return parts


def _read(path: Path) -> np.ndarray | None:
    """None if the file is missing or damaged."""
    try:
        words = torch.from_file(
            str(path), size=path.stat().st_size // 8, dtype=torch.uint64
        ).numpy()
    except (OSError, RuntimeError):
        return None
    return words if np.array_equal(words[-1:], _checksum(words[:-1])) else None


def _write(path: Path, words: np.ndarray) -> None:
    if shutil.disk_usage(path.parent).free < words.nbytes + SPARE_BYTES:
        raise OSError(errno.ENOSPC, "the disk is nearly full")
    # One name will do under the lock, so the next try overwrites what a killed one left.
    part = path.with_name("part")
    try:
        part.write_bytes(words.data)
        part.replace(path)
    finally:
        part.unlink(missing_ok=True)


@cache
def _warn_once(folder: Path, cause: str | None) -> None:
    logger.warning("Cannot keep converted models in %s (%s), so starts are slow.", folder, cause)


class Conversions:
    """Those of the model in one folder."""

    def __init__(self, model: Path) -> None:
        self._model = weights_digest(model)[:16]
        self.folder = assets_folder() / "int8" / f"{self._model}-{_format()}"
        with suppress(OSError):
            os.utime(self.folder)

    def weight(self, name: object, read: Callable[[], Tensor], block: int) -> Int8Weight:
        """`read` gives the original, and is called only if no sound conversion is kept."""

        def convert() -> list[bytes]:
            weight = Int8Weight.convert(read(), block)
            return [*onednn.to_bytes(weight.packed), weight.scales.numpy().tobytes()]

        *packed, scales = self.kept((name, block), convert)
        return Int8Weight(onednn.over_bytes(*packed), scales.view(torch.float32), block)

    def kept(self, name: object, make: Callable[[], Sequence[bytes]]) -> list[Tensor]:
        """What `make` gives or once gave, as tensors of bytes."""
        path = self.folder / _short_hash(name)
        if (words := _read(path)) is None:
            words = self._make(path, cache(lambda: _joined(make())))
            release_freed_memory()
        return _parts(words)

    def _make(self, path: Path, make: Callable[[], np.ndarray]) -> np.ndarray:
        try:
            if not self.folder.exists():
                self._remove_stale()
            self.folder.mkdir(parents=True, exist_ok=True)
            with FileLock(self.folder / "lock"):
                # Another process may have made it meanwhile.
                if _read(path) is None:
                    _write(path, make())
        except OSError as error:
            _warn_once(self.folder.parent, error.strerror)
        words = _read(path)
        return make() if words is None else words

    def _remove_stale(self) -> None:
        """A process that has mapped one of these files keeps it until it ends."""
        for other in self.folder.parent.glob("*"):
            with suppress(OSError):
                unused = time.time() - other.stat().st_mtime > UNUSED_SECONDS
                if other != self.folder and (unused or other.name.startswith(self._model)):
                    shutil.rmtree(other)
