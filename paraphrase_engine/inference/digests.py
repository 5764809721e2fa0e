"""The checksums of a model's files. That of a large file is kept until the file changes."""

import hashlib
from contextlib import suppress
from functools import cache
from pathlib import Path

from huggingface_hub import constants

_KEPT_FROM_BYTES = 10_000_000


def assets_folder() -> Path:
    """Where the hub's client tells programs to keep what they derive from its files."""
    return Path(constants.HF_ASSETS_CACHE) / "prefer"


def sha256(path: Path) -> str:
    stat = path.stat()
    if stat.st_size < _KEPT_FROM_BYTES:
        return hashlib.sha256(path.read_bytes()).hexdigest()
    return _kept_sha256(path.resolve(), f"{stat.st_size} {stat.st_mtime_ns} {stat.st_ctime_ns} ")


@cache
def _kept_sha256(path: Path, version: str) -> str:
    note = assets_folder() / "digests" / hashlib.sha256(bytes(path)).hexdigest()[:32]
    with suppress(OSError, ValueError):
        if (kept := note.read_text())[:-64] == version:
            return kept[-64:]
    with path.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    with suppress(OSError):
        note.parent.mkdir(parents=True, exist_ok=True)
        note.write_text(version + digest)
    return digest


def has_digest(path: Path, digest: str) -> bool:
    """The hub knows a large file by its SHA-256, and a small one by git's SHA-1."""
    if not path.is_file():
        return False
    if len(digest) == 64:
        return sha256(path) == digest
    content = path.read_bytes()
    return hashlib.sha1(b"blob %d\0%b" % (len(content), content)).hexdigest() == digest
