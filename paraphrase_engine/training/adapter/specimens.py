"""The model-written rewrites that the adapter learns to imitate.

A line of simulated.tsv has a style, a simulated learner's sentence and its rewrite. One of
learners.tsv has the hash of a real sentence in its place, and offsets in the rewrite.
"""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from paraphrase_engine.errors import InputError
from paraphrase_engine.sentences.briefs import Style
from paraphrase_engine.training.keep.pairs import read_rows
from paraphrase_engine.training.rewrites.offsets import Corpus

SIMULATED, LEARNERS = (Path(__file__).with_name(f"{n}.tsv") for n in ("simulated", "learners"))


class Specimen(NamedTuple):
    style: Style
    sentence: str
    rewrite: str


def read_specimens(path: Path) -> Iterator[Specimen]:
    for style, sentence, rewrite in read_rows(path, range(3, 4), "a style and two sentences"):
        if style.lower() not in list(Style):
            raise InputError(f'{path.name}: "{style[:40]}" is not one of {", ".join(Style)}.')
        yield Specimen(Style(style.lower()), sentence, rewrite)


def shipped_specimens(sentences: Iterable[str]) -> list[Specimen]:
    corpus = Corpus(sentences)
    found = list(read_specimens(SIMULATED))
    for style, key, rewrite in read_specimens(LEARNERS):
        pair = corpus.pair(key, rewrite, f"{key} in {LEARNERS.name}")
        found.append(Specimen(style, pair.source, pair.rewrite))
    return found
