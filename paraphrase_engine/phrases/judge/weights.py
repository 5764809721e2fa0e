"""Everything that `prefer train_phrases` fits."""

from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path

from paraphrase_engine.phrases.judge.ranker import Ranker
from paraphrase_engine.phrases.signals.habits import Habits

SHIPPED = Path(__file__).with_name("trained")


@dataclass(frozen=True)
class Weights:
    habits: Habits
    # Ranks alone while there are no models.
    library: Ranker
    # With models, each of these picks the candidates that get the next one's costlier signals.
    shortlist: Ranker
    finalists: Ranker
    final: Ranker

    def save(self, folder: Path) -> None:
        for part in fields(self):
            getattr(self, part.name).save(folder / f"{part.name}.safetensors")

    @classmethod
    def load(cls, folder: Path) -> "Weights":
        habits, *rankers = (folder / f"{part.name}.safetensors" for part in fields(cls))
        return cls(Habits.load(habits), *map(Ranker.load, rankers))


@cache
def shipped() -> Weights:
    return Weights.load(SHIPPED)
