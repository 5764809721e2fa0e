"""The pretrained models that `context` reads a sentence with."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from paraphrase_engine.inference.networks.checkpoint import Precision, best_precision
from paraphrase_engine.phrases.signals.gap_filler import GapFiller
from paraphrase_engine.phrases.signals.infiller import Infiller
from paraphrase_engine.phrases.signals.similarity import Entailment, Similarity


@dataclass(frozen=True)
class Models:
    gap_filler: GapFiller
    infiller: Infiller
    echo: Infiller
    similarity: Similarity
    entailment: Entailment

    @classmethod
    def load(cls, folders: Mapping[str, Path], precision: Precision | None = None) -> "Models":
        precision = precision or best_precision()
        return cls(
            GapFiller(folders["gap_filler"], precision),
            Infiller(folders["infiller"], precision, echo=False),
            Infiller(folders["echo"], precision, echo=True),
            Similarity(folders["similarity"], precision),
            Entailment(folders["entailment"], precision),
        )

    def forget(self) -> None:
        for model in (self.gap_filler, self.infiller, self.echo):
            model.forget()
