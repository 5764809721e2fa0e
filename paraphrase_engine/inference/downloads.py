"""Downloads into the Hugging Face cache, in its layout and under its locks.

The hub's own `hf_hub_download` starts a file afresh each time, and leaves the pieces behind when
it is killed. Its Xet transfers cannot resume either. So files come by plain HTTP ranges here.
"""

import errno
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import httpx2
from filelock import FileLock, Timeout
from huggingface_hub import constants, hf_hub_url
from huggingface_hub.errors import OfflineModeIsEnabled
from huggingface_hub.utils import build_hf_headers, get_session

from paraphrase_engine.errors import InputError
from paraphrase_engine.inference.digests import has_digest
from paraphrase_engine.inference.snapshots import (
    SHARDS,
    SUFFIXES,
    WEIGHTS,
    Snapshot,
    cache_folder,
    find_snapshot,
    hub_address,
    whole_snapshot,
)
from paraphrase_engine.progress import Progress, no_progress

# Left free for the database, which may be on the same disk.
SPARE_BYTES = 200_000_000
# Long enough for a slow line. The hub's own setting for listings has no upper bound.
_LISTING_SECONDS = 30


@dataclass(frozen=True)
class _File:
    name: str
    size: int
    blob: Path

    @property
    def part(self) -> Path:
        return self.blob.with_name(f"{self.blob.name}.incomplete")

    @property
    def arrived(self) -> int:
        for path in (self.part, self.blob):
            with suppress(FileNotFoundError):
                return min(path.stat().st_size, self.size)
        return 0


def fetch_snapshot(address: str, progress: Progress = no_progress) -> Snapshot:
    """Downloads first whatever is missing or damaged, from the byte where it last stopped."""
    if on_hub := hub_address(address):
        name, revision = on_hub
        if not find_snapshot(address):
            try:
                _download(name, revision, progress)
            # A proxy that the client cannot use raises ImportError or ValueError.
            except (OSError, httpx2.HTTPError, ImportError, ValueError) as error:
                raise InputError(f"Could not download {name}: {_cause(error)}.") from error
        _remove_leftovers(name)
    return whole_snapshot(address)


def _cause(error: Exception) -> str:
    if isinstance(error, OfflineModeIsEnabled):
        return "HF_HUB_OFFLINE is set"
    if isinstance(error, httpx2.HTTPStatusError):
        return f"the model hub answered with status {error.response.status_code}"
    if isinstance(error, httpx2.HTTPError):
        return "the model hub did not answer"
    if isinstance(error, OSError):
        return error.strerror or str(error)
    return "the proxy cannot be used, or something other than the model hub answered"


def _ask_hub(name: str, question: str) -> Any:
    url = f"{constants.ENDPOINT}/api/models/{name}/{question}"
    response = get_session().get(url, headers=build_hf_headers(), timeout=_LISTING_SECONDS)
    # To a visitor with no token, the hub says 401 for a model that does not exist.
    if response.status_code in (401, 404):
        raise InputError(f"{name} is neither a model's folder nor on the hub at that revision.")
    return response.raise_for_status().json()


def _plain(name: str) -> str:
    """The hub's answers become paths, which must stay in the cache."""
    if "/" in name or name == "..":
        raise ValueError(name)
    return name


def _list_files(name: str, commit: str) -> list[_File]:
    blobs = cache_folder(name) / "blobs"
    files = [
        _File(_plain(each["path"]), each["size"], blobs / _plain((each.get("lfs") or each)["oid"]))
        for each in _ask_hub(name, f"tree/{commit}")
        if each["type"] == "file" and each["path"].endswith(SUFFIXES)
    ]
    if not any(file.name in (WEIGHTS, SHARDS) for file in files):
        raise InputError(f"The model {name} has no weights in the safetensors format.")
    # The weights come last, so that a snapshot which has them has the rest.
    return sorted(files, key=lambda file: file.name.endswith(".safetensors"))


def _download(name: str, revision: str, progress: Progress) -> None:
    commit, root = _plain(_ask_hub(name, f"revision/{revision}")["sha"]), cache_folder(name)
    files, snapshot = _list_files(name, commit), root / "snapshots" / commit
    for folder in (root / "blobs", root / "refs", snapshot):
        folder.mkdir(parents=True, exist_ok=True)

    def report(stage: str = f"Downloading {name}") -> None:
        progress(stage, sum(each.arrived for each in files) / sum(each.size for each in files))

    def report_wait() -> None:
        report(f"Waiting for another process that is downloading {name}")

    with _holding(_lock(name, "prefer"), report_wait):
        for file in files:
            if not has_digest(link := snapshot / file.name, file.blob.name):
                with _holding(_lock(name, file.blob.name), report_wait):
                    _download_blob(hf_hub_url(name, file.name, revision=commit), file, report)
                    _link(link, file.blob)
        if revision != commit:
            (root / "refs" / revision).write_text(commit)


def _lock(name: str, key: str) -> FileLock:
    root = cache_folder(name)
    return FileLock(root.parent / ".locks" / root.name / f"{key}.lock")


@contextmanager
def _holding(lock: FileLock, meanwhile: Callable[[], None]) -> Iterator[None]:
    while not lock.is_locked:
        try:
            lock.acquire(timeout=1)
        except Timeout:
            meanwhile()
    try:
        yield
    finally:
        lock.release()


def _link(link: Path, blob: Path) -> None:
    link.unlink(missing_ok=True)
    try:
        link.symlink_to(Path("../../blobs", blob.name))
    except OSError:  # A USB stick or a Windows share may have no links.
        blob.replace(link)


def _download_blob(url: str, file: _File, report: Callable[[], None]) -> None:
    if has_digest(file.blob, file.blob.name):
        return
    file.blob.unlink(missing_ok=True)
    # The hub's client puts a random word in its pieces' names.
    pieces = file.blob.parent.glob(f"{file.blob.name}*.incomplete")
    for piece in sorted(pieces, key=lambda path: path.stat().st_size):
        piece.replace(file.part)
    # What was there before may be damaged, so a wrong file is fetched once more from its start.
    for _ in range(2):
        _fill(url, file, report)
        if has_digest(file.part, file.blob.name):
            file.part.replace(file.blob)
            return
        file.part.unlink()
    raise OSError(errno.EIO, f"{file.name} arrived damaged")


def _fill(url: str, file: _File, report: Callable[[], None]) -> None:
    """Goes on after a break, for as long as each try gets further."""
    needed = file.size - file.arrived + SPARE_BYTES
    if shutil.disk_usage(file.blob.parent).free < needed:
        raise OSError(
            errno.ENOSPC, f"it needs {needed / 1e9:.1f} GB free in {constants.HF_HUB_CACHE}"
        )
    file.part.touch()
    while (start := file.arrived) < file.size:
        try:
            _append(url, file, report)
        except httpx2.TransportError:
            if file.arrived <= start:
                raise
        if file.arrived <= start:
            raise OSError(errno.EIO, f"{file.name} arrived cut short")


def _append(url: str, file: _File, report: Callable[[], None]) -> None:
    # A range counts the bytes as they are sent, so they must not be compressed.
    headers = build_hf_headers() | {"Accept-Encoding": "identity"}
    if file.arrived:
        headers["Range"] = f"bytes={file.arrived}-"
    timeout = constants.HF_HUB_DOWNLOAD_TIMEOUT
    with get_session().stream("GET", url, headers=headers, timeout=timeout) as response:
        resumed = response.raise_for_status().status_code == 206
        with file.part.open("ab" if resumed else "wb") as part:
            for count, chunk in enumerate(response.iter_bytes()):
                part.write(chunk)
                if count % 16 == 0:
                    report()


def _remove_leftovers(name: str) -> None:
    """Pieces of files that have since arrived, which nobody is writing."""
    for piece in (cache_folder(name) / "blobs").glob("*.incomplete"):
        digest = piece.name.partition(".")[0]
        with suppress(OSError), _lock(name, digest).acquire(timeout=0):
            if piece.with_name(digest).exists():
                piece.unlink()
