"""Model-labelled verdicts on suggestions, by rubric.md.

A line of own_verdicts.txt is a sentence with its selection in brackets, then the wordings that
are usable, then those that are not. Other people's sentences are known only by their hashes: a line
is a sentence's hash, the selection's offsets, and each wording's hash after "+" or "-". A
training wording that drops the preposition after it ends in that word, as "discussed -about" does.
"""

import hashlib
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import regex

from paraphrase_engine.english.spans import Span, snap_to_words
from paraphrase_engine.errors import InputError
from paraphrase_engine.lines import read_lines
from paraphrase_engine.phrases.candidates.pool import Candidate
from paraphrase_engine.phrases.edits import Selection
from paraphrase_engine.phrases.slot import Slot
from paraphrase_engine.training.corrections.texts import read_marked

OWN = Path(__file__).with_name("own_verdicts.txt")
TRAINING = Path(__file__).with_name("verdicts.txt")
# Nothing is fitted on these.
TEST = Path(__file__).with_name("test_verdicts.txt")


def short_hash(text: str, length: int = 5) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:length]


@dataclass(frozen=True)
class Verdicts:
    text: str
    span: Span
    by_hash: Mapping[str, bool]

    def on(self, wording: str) -> bool | None:
        """Whether it is usable; None if nobody read it."""
        return self.by_hash.get(short_hash(wording.lower()))

    @cached_property
    def slot(self) -> Slot:
        span = snap_to_words(self.text, self.span.start, self.span.end)
        return Selection(self.text, span).without_clitic().slot

    def on_candidate(self, candidate: Candidate) -> bool | None:
        dropped = f" -{self.slot.tail}" if self.slot.tail and not candidate.tail else ""
        return self.on(candidate.wording(self.slot) + dropped)


def own_verdicts() -> Iterator[Verdicts]:
    for _, line in read_lines(OWN):
        marked, *sides = line.split("\t")
        by_hash = {
            short_hash(wording): usable
            for usable, side in zip((True, False), sides, strict=False)
            for wording in filter(None, side.split("|"))
        }
        span = Span(marked.index("["), marked.index("]") - 1)
        yield Verdicts(marked.replace("[", "").replace("]", ""), span, by_hash)


def hashed_verdicts(path: Path, corpora: Sequence[Path]) -> Iterator[Verdicts]:
    """Those whose sentences the corpora hold."""
    known = {short_hash(text, 10): text for corpus in corpora for text in _sentences(corpus)}
    for sentence, start, end, *marks in (line.split() for _, line in read_lines(path)):
        if sentence in known:
            by_hash = {mark[1:]: mark[0] == "+" for mark in marks}
            yield Verdicts(known[sentence], Span(int(start), int(end)), by_hash)


def _sentences(path: Path) -> Iterable[str]:
    """From JSON lines, each "text" whole and in pieces; or from MultiGED's format."""
    if ".jsonl" not in path.suffixes:
        return [each.text for each in read_marked(path)]
    try:
        texts = [json.loads(line)["text"] for _, line in read_lines(path)]
        pieces = [piece for text in texts for piece in regex.split(r"(?<=[.!?])\s+|\n", text)]
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(f'Each line of {path} must be JSON with a "text".') from error
    return [*texts, *map(str.strip, pieces)]
