"""Which sentences teach the detector, and which the gates. None does both."""

from dataclasses import dataclass
from pathlib import Path
from random import Random

from paraphrase_engine.training.corrections.corruptions import Corrupted, corrupt, with_a_wrong_verb
from paraphrase_engine.training.corrections.texts import Marked, read_clean, read_marked, usable

# The first so many of the marked sentences are the gates'.
GATES_MARKED = 520
GATES_CLEAN, DETECTORS_CLEAN = 1200, 8000


@dataclass(frozen=True)
class Lessons:
    marked: list[Marked]
    clean: list[str]

    @classmethod
    def read(cls, marked: Path, clean: list[Path]) -> "Lessons":
        # The files take turns, so that a long one does not drown the others.
        texts = [read_clean(path) for path in clean]
        turns = sorted((turn, text) for each in texts for turn, text in enumerate(each))
        return cls(list(read_marked(marked)), list(dict.fromkeys(text for _, text in turns)))

    def for_the_detector(self) -> list[Corrupted | Marked]:
        held_out = set(usable(each.text for each in self.marked)[:GATES_MARKED])
        marked = [each for each in self.marked if each.text not in held_out]
        sound = usable(each.text for each in marked if not any(each.wrong))
        clean = self.clean[GATES_CLEAN:][:DETECTORS_CLEAN]
        return [*marked, *_corrupted(sound + clean), *_wrong_verbs(clean)]

    def for_the_gates(self) -> list[Corrupted]:
        return _corrupted(self.clean[:GATES_CLEAN]) + _wrong_verbs(self.clean[:GATES_CLEAN])


def _corrupted(sentences: list[str]) -> list[Corrupted]:
    return [corrupt(sentence, Random(sentence)) for sentence in sentences]


def _wrong_verbs(sentences: list[str]) -> list[Corrupted]:
    return list(filter(None, (with_a_wrong_verb(each, Random(each)) for each in sentences)))
