"""Training and benchmark files: UTF-8 text, plain or gzipped."""

import gzip
import zlib
from collections.abc import Iterator
from pathlib import Path

from paraphrase_engine.errors import InputError


def read_lines(path: Path) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, with their numbers."""
    opener = gzip.open if path.suffix == ".gz" else open
    try:
        with opener(path, "rt", encoding="utf-8-sig") as file:
            for number, line in enumerate(file, 1):
                if line.strip():
                    yield number, line.strip()
    except UnicodeDecodeError:
        raise InputError(f"{path.name} is not UTF-8 text. Save it as UTF-8.") from None
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"Cannot read {path.name}: {error}") from None
