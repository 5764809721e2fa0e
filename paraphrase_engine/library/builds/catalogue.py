"""Sources that can be fetched from the internet, and the fetching."""

import hashlib
import http.client
import urllib.error
import urllib.request
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from urllib.parse import urlsplit

from paraphrase_engine.errors import InputError
from paraphrase_engine.library.builds.request import Download, Request
from paraphrase_engine.progress import Progress

MAX_DOWNLOAD_BYTES = 5 * 10**9
TIMEOUT_SECONDS = 60


def _europarl(language: str, name: str, pair: str, size: int) -> Request:
    return Request(
        f"europarl-{language}",
        download=Download(
            f"https://object.pouta.csc.fi/OPUS-Europarl/v7/moses/{pair}.txt.zip", size
        ),
        title=f"Europarl, {name} and English",
        licence="No known restrictions",
        credit="Philipp Koehn; from OPUS, by Jörg Tiedemann",
        language=language,
    )


CATALOGUE = [
    _europarl("da", "Danish", "da-en", 202_205_151),
    _europarl("fr", "French", "en-fr", 217_699_560),
    _europarl("de", "German", "de-en", 212_512_673),
    _europarl("es", "Spanish", "en-es", 209_404_177),
    Request(
        "conceptnet",
        download=Download(
            "https://s3.amazonaws.com/conceptnet/downloads/2019/edges/"
            "conceptnet-assertions-5.7.0.csv.gz",
            sha256="accd65fe94038584295574ddc26e1500c1919c8c4532bf771811cafd0948af7e",
        ),
        title="ConceptNet 5.7",
        licence="CC BY-SA 4.0",
        credit="Robyn Speer, Joshua Chin, Catherine Havasi and the ConceptNet contributors",
    ),
]


def _blocks(download: Download, progress: Progress) -> Iterator[bytes]:
    host = urlsplit(download.url).hostname
    received = 0
    try:
        with urllib.request.urlopen(download.url, timeout=TIMEOUT_SECONDS) as response:
            expected = download.size or response.length
            while block := response.read1(2**18):
                received += len(block)
                if received > (download.size or MAX_DOWNLOAD_BYTES):
                    raise InputError(f"The file at {host} is larger than the catalogue says.")
                progress("Downloading", received / expected if expected else 0)
                yield block
    except urllib.error.HTTPError as error:
        raise InputError(f"{host} refused the download: {error.code} {error.reason}.") from error
    except (OSError, http.client.HTTPException) as error:
        cause = getattr(error, "reason", error)
        raise InputError(f"The download from {host} failed: {cause}. Try again.") from error
    if expected and received != expected:
        raise InputError(f"{host} sent {received:,} bytes of the {expected:,} expected. Try again.")


def fetch(download: Download, folder: Path, progress: Progress) -> Path:
    address = urlsplit(download.url)
    path = folder / PurePosixPath(address.path).name
    digest = hashlib.sha256()
    progress("Downloading", 0)
    with path.open("wb") as file:
        for block in _blocks(download, progress):
            digest.update(block)
            file.write(block)
    if download.sha256 and digest.hexdigest() != download.sha256:
        raise InputError(f"{path.name} from {address.hostname} does not match its checksum.")
    return path
