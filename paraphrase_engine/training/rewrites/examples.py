"""The model-labelled rewrites that the judge learns from. rubric.md says what is usable.

A line of labels.txt has a learner's sentence by its hash, a verdict and a rewrite. The rewrite
gives the learner's words as offsets, "{0:12}", so that the file holds no corpus's text.
A verdict is "+" or a list of faults: "m3" for the meaning and "g3" for the English of the
difference at the rewrite's token 3, and "g" for a mistake that was left as it was.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations_with_replacement
from pathlib import Path

import regex

from paraphrase_engine.english.spans import plain
from paraphrase_engine.errors import InputError
from paraphrase_engine.lines import read_lines
from paraphrase_engine.sentences.guard.pairs import Pair, token_spans
from paraphrase_engine.training.corrections.verdicts import sentence_hash

SHIPPED = Path(__file__).with_name("labels.txt")
_LINE = regex.compile(r"(\w+)\t(\+|(?:m\d+|g\d*)(?:,(?:m\d+|g\d*))*)\t(.+)")
_OFFSETS = regex.compile(r"\{(\d+):(\d+)\}")


@dataclass(frozen=True)
class Example:
    pair: Pair
    # Tokens of the rewrite at which its meaning is wrong, and at which its English is.
    shifts: tuple[int, ...] = ()
    mistakes: tuple[int, ...] = ()
    keeps_a_mistake: bool = False

    @property
    def is_usable(self) -> bool:
        return not (self.shifts or self.mistakes or self.keeps_a_mistake)

    @property
    def faults(self) -> list[bool]:
        """Whether each difference is faulty, and then whether the kept words are."""
        marks, news = {*self.shifts, *self.mistakes}, [each.new for each in self.pair.differences]
        found = [not marks.isdisjoint(new or [new.start]) for new in news]
        if not any(found):
            found = [not marks.isdisjoint(range(new.start - 1, new.stop + 1)) for new in news]
        return [*found, self.keeps_a_mistake or (bool(marks) and not any(found))]


def as_offsets(pair: Pair) -> str:
    """The rewrite, as labels.txt holds it."""
    old, new = token_spans(pair.source), token_spans(pair.rewrite)
    ends = {span.end for span in new}
    text, done = "", 0
    for span in new:
        runs = [
            (last.end - first.start, first.start)
            for first, last in combinations_with_replacement(old, 2)
            if span.start + last.end - first.start in ends
            and pair.rewrite.startswith(pair.source[first.start : last.end], span.start)
        ]
        if runs and span.start >= done:
            length, start = max(runs)
            text += f"{pair.rewrite[done : span.start]}{{{start}:{start + length}}}"
            done = span.start + length
    return text + pair.rewrite[done:]


def read_examples(path: Path, sentences: Iterable[str]) -> Iterator[Example]:
    known = {sentence_hash(text): text for text in (" ".join(plain(s).split()) for s in sentences)}
    for number, line in read_lines(path):
        if not (match := _LINE.fullmatch(line)):
            raise InputError(f"Line {number} of {path.name} needs a hash, a verdict and a rewrite.")
        key, verdict, rewrite = match.groups()
        if key not in known:
            raise InputError(f"No file has the sentence of line {number} of {path.name}.")
        faults = verdict.split(",")
        shifts, mistakes = (
            tuple(int(fault[1:]) for fault in faults if fault[0] == kind and fault[1:])
            for kind in "mg"
        )
        yield Example(_pair(known[key], rewrite), shifts, mistakes, "g" in faults)


def _pair(source: str, rewrite: str) -> Pair:
    return Pair(source, _OFFSETS.sub(lambda at: source[int(at[1]) : int(at[2])], rewrite))
