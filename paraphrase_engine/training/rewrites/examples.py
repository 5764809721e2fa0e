"""The model-labelled rewrites that the judge learns from. rubric.md says what is usable.

A line of labels.txt has a learner's sentence by its hash, a verdict, the draft's surprise or "-",
and the rewrite (offsets.py).
A verdict is "+" or a list of faults: "m3" for the meaning and "g3" for the English of the
difference at the rewrite's token 3, and "g" for a mistake that was left as it was.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import regex

from paraphrase_engine.errors import InputError
from paraphrase_engine.lines import read_lines
from paraphrase_engine.sentences.guard.pairs import Pair
from paraphrase_engine.training.rewrites.offsets import Corpus

SHIPPED = Path(__file__).with_name("labels.txt")
_LINE = regex.compile(r"(\w+)\t(\+|(?:m\d+|g\d*)(?:,(?:m\d+|g\d*))*)\t(\d+\.\d|-)\t(.+)")


@dataclass(frozen=True)
class Example:
    pair: Pair
    # Tokens of the rewrite at which its meaning is wrong, and at which its English is.
    shifts: tuple[int, ...] = ()
    mistakes: tuple[int, ...] = ()
    keeps_a_mistake: bool = False
    surprise: float | None = None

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


def read_examples(path: Path, sentences: Iterable[str]) -> Iterator[Example]:
    corpus = Corpus(sentences)
    for number, line in read_lines(path):
        if not (match := _LINE.fullmatch(line)):
            raise InputError(
                f"Line {number} of {path.name} needs a hash, a verdict, a surprise and a rewrite."
            )
        key, verdict, surprise, rewrite = match.groups()
        pair = corpus.pair(key, rewrite, f"line {number} of {path.name}")
        faults = verdict.split(",")
        shifts, mistakes = (
            tuple(int(fault[1:]) for fault in faults if fault[0] == kind and fault[1:])
            for kind in "mg"
        )
        known = None if surprise == "-" else float(surprise)
        yield Example(pair, shifts, mistakes, "g" in faults, known)
