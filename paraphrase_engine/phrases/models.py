"""The pretrained models that `context` reads a sentence with."""

from collections.abc import Mapping
from dataclasses import dataclass

from paraphrase_engine.inference.devices import Backend, cpu_backend
from paraphrase_engine.inference.snapshots import Snapshot
from paraphrase_engine.phrases.signals.gap_filler import GapFiller
from paraphrase_engine.phrases.signals.meaning import Comparer


@dataclass(frozen=True, eq=False)
class Models:
    gap_filler: GapFiller
    entailment: Comparer
    # What each of those was loaded from, by role.
    snapshots: Mapping[str, Snapshot]
    backend: Backend

    @classmethod
    def load(cls, snapshots: Mapping[str, Snapshot], backend: Backend | None = None) -> "Models":
        backend = backend or cpu_backend()
        folders = {role: snapshot.folder for role, snapshot in snapshots.items()}
        return cls(
            GapFiller(folders["gap_filler"], backend),
            Comparer(folders["entailment"], backend),
            snapshots,
            backend,
        )
