"""Fetching a catalogue's file, and checking that it is the one that was meant."""

import hashlib
import http.client
import re
import time
import urllib.error
import urllib.request
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath
from urllib.parse import urlsplit

from paraphrase_engine.library.builds.request import Download, DownloadFailed
from paraphrase_engine.library.files import DAMAGE
from paraphrase_engine.library.formats.cnxml import paragraphs
from paraphrase_engine.progress import Progress

MAX_DOWNLOAD_BYTES = 5 * 10**9
MAX_MEMBER_BYTES = 10**8
TIMEOUT_SECONDS = 60
# Before each further try of a transfer that broke off.
PAUSES_SECONDS = (1, 4)
_PASSING_REFUSALS = (408, 429, 500, 502, 503, 504)


class _BrokeOff(DownloadFailed):
    """The host is there, so it is worth trying again at once."""


def _blocks(download: Download, progress: Progress) -> Iterator[bytes]:
    host = urlsplit(download.url).hostname
    received = 0
    try:
        with urllib.request.urlopen(download.url, timeout=TIMEOUT_SECONDS) as response:
            expected = download.size or response.length
            # A repository's archive is made as it is sent, with no length in advance.
            total = expected or download.rough_size
            while block := response.read1(2**18):
                received += len(block)
                if received > (download.size or MAX_DOWNLOAD_BYTES):
                    raise DownloadFailed(f"The file at {host} is larger than the catalogue says.")
                progress("Downloading", min(received / total, 1) if total else 0)
                yield block
    except urllib.error.HTTPError as error:
        kind = _BrokeOff if error.code in _PASSING_REFUSALS else DownloadFailed
        raise kind(f"{host} refused the download: {error.code} {error.reason}.") from error
    except urllib.error.URLError as error:
        raise DownloadFailed(f"{host} cannot be reached: {error.reason}.") from error
    except (OSError, http.client.HTTPException) as error:
        raise _BrokeOff(f"The download from {host} failed: {error}.") from error
    if expected and received != expected:
        raise _BrokeOff(f"{host} sent {received:,} bytes of the {expected:,} expected.")


def _transfer(download: Download, path: Path, progress: Progress) -> str:
    """Returns the file's SHA-256."""
    digest = hashlib.sha256()
    progress("Downloading", 0)
    with path.open("wb") as file:
        for block in _blocks(download, progress):
            digest.update(block)
            file.write(block)
    return digest.hexdigest()


def _transfer_patiently(download: Download, path: Path, progress: Progress) -> str:
    for pause in PAUSES_SECONDS:
        try:
            return _transfer(download, path, progress)
        except _BrokeOff:
            time.sleep(pause)
    return _transfer(download, path, progress)


def _members(path: Path, pattern: str) -> dict[str, bytes]:
    with zipfile.ZipFile(path) as archive:
        wanted = [info for info in archive.infolist() if re.search(pattern, info.filename)]
        if sum(info.file_size for info in wanted) > MAX_MEMBER_BYTES:
            raise zipfile.BadZipFile
        return {info.filename: archive.read(info) for info in wanted}


def checksum_of(members: Iterable[bytes]) -> str:
    """The same whatever their names and order, and however they were packed."""
    digests = sorted(hashlib.sha256(content).digest() for content in members)
    return hashlib.sha256(b"".join(digests)).hexdigest()


def _as_text(members: dict[str, bytes], path: Path) -> Path:
    lines = (
        line
        for name, content in members.items()
        for line in (
            paragraphs(content)
            if name.endswith(".cnxml")
            else content.decode("utf-8-sig").splitlines()
        )
    )
    path.write_text("\n".join(dict.fromkeys(lines)), encoding="utf-8")
    return path


def fetch(download: Download, folder: Path, progress: Progress) -> Path:
    address = urlsplit(download.url)
    path = folder / PurePosixPath(address.path).name
    checksum = _transfer_patiently(download, path, progress)
    members = {}
    try:
        if download.members:
            members = _members(path, download.members)
            checksum = checksum_of(members.values())
        elif path.suffix == ".zip" and not download.sha256:
            # Its own checksums also tell it from the sign-in page of a school's network.
            with zipfile.ZipFile(path) as archive:
                if archive.testzip():
                    raise zipfile.BadZipFile
    except DAMAGE as error:
        raise DownloadFailed(f"{path.name} from {address.hostname} is damaged.") from error
    if download.sha256 and checksum != download.sha256:
        raise DownloadFailed(f"{path.name} from {address.hostname} does not match its checksum.")
    return _as_text(members, folder / "texts.txt") if download.members else path
