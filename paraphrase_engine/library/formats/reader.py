"""Reading files line by line, and keeping count of the lines that are bad."""

import codecs
import re
from collections import Counter
from collections.abc import Iterator

from paraphrase_engine.errors import InputError
from paraphrase_engine.library import files
from paraphrase_engine.library.files import DAMAGE, HEAD_BYTES, InputFile, damaged, too_large
from paraphrase_engine.progress import Progress, no_progress

MAX_LINE_CHARACTERS = 1_000_000
SHOWN_BAD_LINES = 20
# A file fails when more than FEW of its lines and more than this share are bad, or half of them.
FEW_BAD_LINES = 10
MAX_BAD_SHARE = 0.05
_ENOUGH_TO_JUDGE = 2000
_BLOCK_BYTES = 2**18
_UNDECODABLE = re.compile("[\ufffd\0]")


class Reader:
    def __init__(self, encoding: str = "", progress: Progress = no_progress) -> None:
        self.given_encoding, encoding = encoding, encoding or "utf-8"
        try:
            b"\n".decode(encoding, "replace")
        except (LookupError, ValueError) as error:
            raise InputError(f"{encoding!r} is not a known encoding.") from error
        self.encoding = codecs.lookup(encoding).name
        self.progress = progress
        # What was assumed or left out, though nothing was wrong.
        self.notes: list[str] = []
        # What a list that is not Unicode was read as.
        self.code_page = ""
        self.skipped: list[str] = []
        self._bad: Counter[str] = Counter()
        self._first_bad: dict[str, str] = {}
        self._unpacked = 0

    @property
    def given_code_page(self) -> str:
        return "" if self.encoding.startswith("utf") else self.encoding

    @property
    def skipped_count(self) -> int:
        return self._bad.total()

    def skip(self, file: InputFile, line: int, cause: str, unit: str = "line") -> None:
        message = f"{file.name}, {unit} {line:,}: {cause}."
        self._bad[file.name] += 1
        self._first_bad.setdefault(file.name, message)
        if len(self.skipped) < SHOWN_BAD_LINES:
            self.skipped.append(message)
        if line >= _ENOUGH_TO_JUDGE:
            self.judge(file, line)

    def judge(self, file: InputFile, lines: int) -> None:
        """Fail if too many of a file's lines so far were bad."""
        bad = self._bad[file.name]
        if bad > max(FEW_BAD_LINES, MAX_BAD_SHARE * lines) or bad > lines / 2:
            raise InputError(
                f"{self._first_bad[file.name]} Too many lines are bad: {bad:,} of {lines:,} read."
            )

    def decoder(self, file: InputFile) -> codecs.IncrementalDecoder:
        marked = file.head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        return codecs.getincrementaldecoder("utf-16" if marked else self.encoding)("replace")

    def sample(self, file: InputFile) -> list[str]:
        """The whole lines at the start of a file, bad or not."""
        lines = re.split(r"\r\n?|\n", self.decoder(file).decode(file.head).lstrip("\ufeff"))
        return lines[:-1] if len(file.head) >= HEAD_BYTES and len(lines) > 1 else lines

    def check_encoding(self, file: InputFile) -> None:
        """Fail now if the start of the file is unreadable."""
        trial, sample = Reader(self.encoding), self.sample(file)
        for number, line in enumerate(sample, start=1):
            trial._decoded(file, number, line)
        trial.judge(file, sum(map(bool, sample)))

    def _decoded(self, file: InputFile, number: int, line: str) -> str:
        if not _UNDECODABLE.search(line):
            return line
        self.skip_undecodable(file, number)
        return ""

    def skip_undecodable(self, file: InputFile, number: int, unit: str = "line") -> None:
        advice = "save the file as UTF-8, or give its encoding, such as windows-1252 or gb18030"
        self.skip(file, number, f"the encoding is not {self.encoding.upper()} ({advice})", unit)

    def blocks(self, file: InputFile) -> Iterator[bytes]:
        lines = 0
        try:
            with file.open() as (stream, share_read):
                while block := stream.read1(_BLOCK_BYTES):  # type: ignore[attr-defined]
                    self._unpacked += len(block)
                    if self._unpacked > files.MAX_UNPACKED_BYTES:
                        raise too_large(file.name)
                    lines += block.count(b"\n")
                    self.progress("Reading", share_read())
                    yield block
        except DAMAGE as error:
            raise damaged(file.name, error, lines + 1) from error

    def lines(self, file: InputFile) -> Iterator[tuple[int, str]]:
        """Numbered, trimmed lines. One that cannot be decoded is counted, and comes as ""."""
        decoder = self.decoder(file)
        # A stray CR inside a sentence must not put two line-aligned files out of step.
        line_end = "\n" if b"\n" in file.head else "\r"
        number, rest = 0, ""
        for block in self.blocks(file):
            text = rest + decoder.decode(block).replace("\ufeff", "")
            *lines, rest = text.split(line_end)
            if "\ufffd" in text or "\0" in text:
                lines = [self._decoded(file, n, line) for n, line in enumerate(lines, number + 1)]
            yield from enumerate([line.strip(" \r") for line in lines], number + 1)
            number += len(lines)
            if len(rest) > MAX_LINE_CHARACTERS:
                raise InputError(
                    f"{file.name}, line {number + 1:,}: "
                    f"the line is longer than {MAX_LINE_CHARACTERS:,} characters."
                )
        if rest := (rest + decoder.decode(b"", final=True)).strip(" \r"):
            number += 1
            yield number, self._decoded(file, number, rest)
        self.judge(file, number)
