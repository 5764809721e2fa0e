"""What to build. A request travels as JSON, to a job's row and to the process that builds."""

from dataclasses import dataclass
from typing import Any, Self

from paraphrase_engine.errors import InputError

DEFAULT_PHRASE_WORDS = 5


class DownloadFailed(InputError):
    """The fault is the network's or the host's, so a later try may work."""


@dataclass(frozen=True)
class Download:
    url: str
    size: int | None = None
    sha256: str | None = None
    # For a repository's archive, whose own bytes may change: a pattern for the names of the texts
    # to take from it. `sha256` is then theirs, as `download.checksum_of` makes it.
    members: str = ""
    # To show, where the exact size is not known.
    rough_size: int | None = None


@dataclass(frozen=True)
class Request:
    """A source comes from `files`, from `download`, or with neither, from the starter recipe."""

    name: str
    files: tuple[str, ...] = ()
    download: Download | None = None
    title: str = ""
    licence: str = ""
    credit: str = ""
    # The language beside English. Left empty, it is recognised from the text.
    language: str = ""
    # Left empty, it is Unicode; or for a list that is not, the default code page.
    encoding: str = ""
    phrase_words: int = DEFAULT_PHRASE_WORDS
    # Left empty, it is recognised from the sentences.
    register: str = ""
    # Without them, parallel text gives only translations, and leaves suggestions as they were.
    paraphrases: bool = True

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        download = stored["download"] and Download(**stored["download"])
        return cls(**{**stored, "files": tuple(stored["files"]), "download": download})
