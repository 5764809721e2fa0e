"""Bytes into text: Unicode, or else one code page, which the caller must name to the user."""

import math
import re
from dataclasses import dataclass

import charset_normalizer

from paraphrase_engine.errors import InputError

# A few names or curly quotes are too little to tell code pages apart, so none is guessed.
DEFAULT_CODE_PAGE = "cp1252"


@dataclass(frozen=True)
class Decoded:
    text: str
    # Empty for a Unicode file.
    code_page: str


def label(code_page: str) -> str:
    """A codec's name as people know it."""
    return re.sub(r"^cp(?=125\d$)", "Windows-", code_page)


class WrongCodePage(InputError):
    """The file is neither Unicode nor in `code_page`. Another code page may read it."""

    def __init__(self, name: str, code_page: str) -> None:
        super().__init__(
            f"{name} is not Unicode, and its encoding is not {label(code_page)} either. "
            "Choose another encoding, or save the file as UTF-8."
        )
        self.code_page = code_page


def decode(data: bytes, name: str, code_page: str = "") -> Decoded:
    """`code_page` counts only if the file is not Unicode. `name` is used in messages."""
    code_page = code_page or DEFAULT_CODE_PAGE
    # With no threshold, every listed encoding that fits the bytes is a match, however odd the text.
    matches = charset_normalizer.from_bytes(
        data, threshold=math.inf, cp_isolation=["utf_8", "utf_16", "utf_32", code_page]
    )
    if not matches:
        raise WrongCodePage(name, code_page)
    match = max(matches, key=lambda match: match.encoding.startswith("utf"))
    return Decoded(str(match), "" if match.encoding.startswith("utf") else code_page)
