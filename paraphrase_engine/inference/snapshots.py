"""A model's files on this machine: in the Hugging Face cache, or in a folder. No network is used.

A model's address is a folder, a name on the hub, or `name@revision`.
"""

import hashlib
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from huggingface_hub import constants
from safetensors import SafetensorError, safe_open

from paraphrase_engine.errors import InputError
from paraphrase_engine.inference.catalogue import PINNED
from paraphrase_engine.inference.digests import has_digest, sha256

WEIGHTS, SHARDS = "model.safetensors", "model.safetensors.index.json"
# The files that are worth downloading.
SUFFIXES = (".safetensors", ".json", ".txt", ".model", ".jinja")
_TOKENIZERS = ("tokenizer.json", "vocab.*", "*.model")
_HUB_ADDRESS = re.compile(r"((?:\w[\w.-]*/)?\w[\w.-]*)(?:@(\w[\w.-]*))?", re.ASCII)
_DIGEST = re.compile(r"[0-9a-f]{40}|[0-9a-f]{64}")


class NotDownloaded(InputError):
    """The hub has, or may have, what this machine lacks."""


@dataclass(frozen=True)
class Snapshot:
    name: str
    # The commit on the hub. A folder has none.
    revision: str
    # Of the weights, so a copy of a model has that model's digest.
    digest: str
    folder: Path

    @property
    def address(self) -> str:
        return f"{self.name}@{self.revision}" if self.revision else self.name

    @property
    def size(self) -> int:
        """Of the weights, in bytes."""
        return sum((self.folder / name).stat().st_size for name in weight_files(self.folder))


def hub_address(address: str) -> tuple[str, str] | None:
    """The name and the revision that is meant, or None for a folder."""
    match = _HUB_ADDRESS.fullmatch(address)
    if not match or any(Path(address, name).is_file() for name in (WEIGHTS, SHARDS)):
        return None
    name, revision = match.groups()
    return name, revision or (PINNED[name].revision if name in PINNED else "main")


def cache_folder(name: str) -> Path:
    return Path(constants.HF_HUB_CACHE) / f"models--{name.replace('/', '--')}"


def weight_files(folder: Path) -> list[str]:
    if (folder / WEIGHTS).exists() or not (folder / SHARDS).exists():
        return [WEIGHTS]
    return sorted(set(json.loads((folder / SHARDS).read_bytes())["weight_map"].values()))


def _is_sound(path: Path) -> bool:
    # The cache keeps each file under its digest, and links to it.
    if path.is_symlink() and _DIGEST.fullmatch(digest := path.readlink().name):
        return has_digest(path, digest)
    try:
        if path.suffix == ".safetensors":
            safe_open(path, "numpy")  # Compares the file's length with its header.
        elif path.suffix == ".json":
            json.loads(path.read_bytes())
    except (OSError, ValueError, SafetensorError):
        return False
    return path.is_file()


def _fault(folder: Path, expected: list[str]) -> str | None:
    for name in ["config.json", *expected]:
        if not _is_sound(folder / name):
            return f"{name} is missing or damaged"
    if (folder / SHARDS).exists() and not _is_sound(folder / SHARDS):
        return f"{SHARDS} is damaged"
    for name in weight_files(folder):
        if not _is_sound(folder / name):
            return f"{name} is missing or damaged"
    if not any(any(folder.glob(pattern)) for pattern in _TOKENIZERS):
        return "it has no tokenizer"
    return None


def weights_digest(folder: Path) -> str:
    first, *rest = digests = [sha256(folder / name) for name in weight_files(folder)]
    return hashlib.sha256("".join(digests).encode()).hexdigest() if rest else first


def _in_cache(name: str, revision: str) -> Snapshot:
    reference = cache_folder(name) / "refs" / revision
    commit = reference.read_text().strip() if reference.is_file() else revision
    folder = cache_folder(name) / "snapshots" / commit
    pin = PINNED[name] if name in PINNED and PINNED[name].revision == commit else None
    present = [path.name for path in folder.glob("*") if path.suffix in SUFFIXES]
    if _fault(folder, [*present, *(pin.files if pin else ())]) or (
        pin and weights_digest(folder) != pin.digest
    ):
        raise NotDownloaded(f"The model {name} is not downloaded, or not whole.")
    return Snapshot(name, commit, weights_digest(folder), folder)


def whole_snapshot(address: str) -> Snapshot:
    if on_hub := hub_address(address):
        return _in_cache(*on_hub)
    folder = Path(address).expanduser()
    if not folder.is_dir():
        raise InputError(f"{address} is neither a model's name nor a model's folder.")
    if fault := _fault(folder, []):
        raise InputError(f"The model in {address} cannot be used: {fault}.")
    return Snapshot(address, "", weights_digest(folder), folder)


def find_snapshot(address: str) -> Snapshot | None:
    try:
        return whole_snapshot(address)
    except InputError:
        return None


def snapshots_of(addresses: Mapping[str, str | Path]) -> dict[str, Snapshot]:
    return {role: whole_snapshot(str(address)) for role, address in addresses.items()}
