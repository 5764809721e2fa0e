"""What this machine can offer a model. Importing this does not import torch."""

import ctypes
import platform
from contextlib import suppress
from pathlib import Path

import psutil


def has_int8_kernels() -> bool:
    return platform.machine().lower() in ("x86_64", "amd64")


def release_freed_memory() -> None:
    """glibc keeps the gaps that large, short-lived tensors leave between lasting ones."""
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        trim(0)


def available_bytes(
    membership: Path = Path("/proc/self/cgroup"), groups: Path = Path("/sys/fs/cgroup")
) -> int:
    """The machine's free memory, or less under the limit of a container or a systemd service."""
    room = [psutil.virtual_memory().available]
    with suppress(OSError):
        own = Path(membership.read_text().rpartition("0::/")[2].strip())
        for group in (groups / each for each in (own, *own.parents)):
            with suppress(OSError, ValueError):  # With no limit, the file says "max".
                used = dict(map(str.split, (group / "memory.stat").read_text().splitlines()))
                room.append(int((group / "memory.max").read_text()) - int(used["anon"]))
    return min(room)
