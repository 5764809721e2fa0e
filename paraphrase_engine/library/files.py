"""The files that an admin gave, with archives opened.

Members are streamed and never written to disk, so the names in an archive are only labels.
"""

import bz2
import gzip
import io
import lzma
import os
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from typing import IO, Any

from paraphrase_engine.errors import InputError

# ConceptNet's official file unpacks to about 10 GB.
MAX_UNPACKED_BYTES = 30 * 10**9
MAX_FILES = 100
MAX_ARCHIVE_ENTRIES = 2000
MAX_NESTING = 4
HEAD_BYTES = 2**18

# What the standard library raises for an archive that is cut off, damaged or locked.
DAMAGE = (
    EOFError,
    OSError,
    RuntimeError,
    lzma.LZMAError,
    tarfile.TarError,
    zipfile.BadZipFile,
    zlib.error,
)
_DECOMPRESSORS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh[1-9](1AY&SY|\x17rE8P)": bz2.open,
    rb"\xfd7zXZ\x00": lzma.open,
}
_PACKING_NOTES = re.compile(
    r"(^|/)(\.[^./]|__MACOSX/)|(^|/)(readme|licen[cs]e|copying|citation)[^/]*$|\.(ids|scores)$",
    re.IGNORECASE,
)

Layer = Callable[[IO[bytes], ExitStack], IO[bytes]]


def damaged(name: str, error: Exception, line: int | None = None) -> InputError:
    place = name if line is None else f"{name}, line {line:,}"
    if "encrypted" in str(error):
        return InputError(f"{name} is locked with a password. Unpack it, and add what it holds.")
    return InputError(f"{place}: the archive is cut off or damaged. Download or copy it again.")


def too_large(name: str) -> InputError:
    return InputError(f"{name} unpacks to more than {MAX_UNPACKED_BYTES / 10**9:g} GB, the limit.")


@dataclass(frozen=True)
class InputFile:
    name: str
    path: Path
    layers: tuple[Layer, ...] = ()
    # The start of the unpacked content.
    head: bytes = b""

    @contextmanager
    def open(self) -> Iterator[tuple[IO[bytes], Callable[[], float]]]:
        """The content, and a function that says what share of it has been read."""
        with ExitStack() as stack:
            stream: IO[bytes]
            stream = on_disk = stack.enter_context(self.path.open("rb"))
            size = max(self.path.stat().st_size, 1)
            for layer in self.layers:
                stream = stack.enter_context(layer(stream, stack))
            yield stream, lambda: on_disk.tell() / size

    def within(self, layer: Layer, member: str = "") -> "InputFile":
        shown = "".join(filter(str.isprintable, PurePosixPath(member).name))
        name = f"{shown} in {self.name}" if member else self.name
        return InputFile(name, self.path, (*self.layers, layer))


def _read_head(file: InputFile) -> bytes:
    head = io.BytesIO()
    try:
        with file.open() as (stream, _):
            while head.tell() < HEAD_BYTES and (block := stream.read1(4096)):  # type: ignore[attr-defined]
                head.write(block)
    except DAMAGE as error:
        lines = head.getvalue().count(b"\n")
        raise damaged(file.name, error, lines + 1 if lines else None) from error
    return head.getvalue()


def _zip_members(file: InputFile) -> list[tuple[str, int, Layer]] | None:
    """None for a workbook or another document, which is a zip only on the inside."""

    def layer(info: zipfile.ZipInfo) -> Layer:
        return lambda stream, stack: stack.enter_context(zipfile.ZipFile(stream)).open(info)

    with file.open() as (stream, _), zipfile.ZipFile(stream) as archive:
        if {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):
            return None
        entries = archive.infolist()[: MAX_ARCHIVE_ENTRIES + 1]
    _check_entries(file, len(entries), sum(info.file_size for info in entries))
    return [(info.filename, info.file_size, layer(info)) for info in entries if not info.is_dir()]


def _tar_members(file: InputFile) -> list[tuple[str, int, Layer]]:
    def layer(info: tarfile.TarInfo) -> Layer:
        def extract(stream: IO[bytes], stack: ExitStack) -> Any:
            return stack.enter_context(tarfile.TarFile(fileobj=stream)).extractfile(info)

        return extract

    members, size = [], 0
    with file.open() as (stream, _), tarfile.TarFile(fileobj=stream) as archive:
        for count, info in enumerate(archive, start=1):
            size += info.size
            _check_entries(file, count, size)
            if info.isfile():
                members.append((info.name, info.size, layer(info)))
        # A tar ends with empty blocks. Reading past them also verifies the compression's checksum.
        if not stream.read(2**20):
            raise EOFError
    return members


def _check_entries(file: InputFile, count: int, size: int) -> None:
    if count > MAX_ARCHIVE_ENTRIES:
        raise InputError(f"{file.name} holds more than {MAX_FILES} files. Join them into fewer.")
    if size > MAX_UNPACKED_BYTES:
        raise too_large(file.name)


def _decompressed(file: InputFile) -> InputFile | None:
    for magic, decompress in _DECOMPRESSORS.items():
        if re.match(magic, file.head):
            return file.within(lambda stream, _: decompress(stream))  # noqa: B023
    return None


def _unpack(file: InputFile) -> Iterator[InputFile]:
    if len(file.layers) > MAX_NESTING:
        raise InputError(f"{file.name} is packed in more than {MAX_NESTING} layers of archives.")
    file = replace(file, head=_read_head(file))
    if inner := _decompressed(file):
        yield from _unpack(inner)
        return
    try:
        is_zip, is_tar = file.head.startswith(b"PK\x03\x04"), file.head[257:262] == b"ustar"
        members = _zip_members(file) if is_zip else _tar_members(file) if is_tar else None
    except DAMAGE as error:
        raise damaged(file.name, error) from error
    if members is None:
        yield file
        return
    wanted = [each for each in members if each[1] and not _PACKING_NOTES.search(each[0])]
    if not wanted:
        raise InputError(f"{file.name} holds no data files.")
    for member, _, layer in wanted:
        yield from _unpack(file.within(layer, member))


def input_files(paths: Sequence[Path]) -> list[InputFile]:
    files: list[InputFile] = []
    for path in paths:
        if not (path.is_file() and os.access(path, os.R_OK)):
            cause = "is not a file that can be read" if path.exists() else "does not exist"
            raise InputError(f"{path} {cause}.")
        for file in _unpack(InputFile(path.name, path)):
            files.append(file)
            if len(files) > MAX_FILES:
                raise InputError(f"A source has up to {MAX_FILES} files. Join them into fewer.")
    return files
