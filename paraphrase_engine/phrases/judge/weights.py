"""Everything that `prefer train_phrases` fits, with the signals and models it was fitted to."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from pathlib import Path

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from paraphrase_engine.errors import InputError
from paraphrase_engine.inference.snapshots import Snapshot
from paraphrase_engine.phrases.judge.ranker import Ranker
from paraphrase_engine.phrases.signals.habits import Habits
from paraphrase_engine.phrases.signals.names import FINAL, FINALISTS, LIBRARY, SHORTLIST, Inputs

SHIPPED = Path(__file__).with_name("trained")
# Format 1 records neither the models nor the signals that were declared.
FORMAT = 2
_RANKERS = {"library": LIBRARY, "shortlist": SHORTLIST, "finalists": FINALISTS, "final": FINAL}
_WAY_OUT = "fit weights with train_phrases and name their folder in PREFER_PHRASE_WEIGHTS"


@dataclass(frozen=True)
class FittedModel:
    name: str
    revision: str
    # Models are told apart by this, so a copy in a folder counts as the model itself.
    digest: str

    def __str__(self) -> str:
        return f"{self.name} (revision {self.revision[:8]})" if self.revision else self.name


@dataclass(frozen=True)
class Weights:
    habits: Habits
    # Ranks alone while there are no models.
    library: Ranker
    # With models, each of these picks the candidates that get the next one's costlier signals.
    shortlist: Ranker
    finalists: Ranker
    final: Ranker
    # By role.
    models: Mapping[str, FittedModel] = field(default_factory=dict)

    @cached_property
    def digest(self) -> str:
        """SHA-256 of all that decides an answer, wherever the files lie."""
        rankers = [getattr(self, part) for part in _RANKERS]
        digest = hashlib.sha256(repr([list(map(str, each.names)) for each in rankers]).encode())
        for part in (self.habits, *rankers):
            digest.update(save(dict(part.weights)))
        return digest.hexdigest()

    def fitted_with(self, snapshots: Mapping[str, Snapshot]) -> "Weights":
        return replace(self, models={role: _recorded(each) for role, each in snapshots.items()})

    def check(self, snapshots: Mapping[str, Snapshot]) -> None:
        """Refuse models other than those of the training, whose signals would mean other things."""
        for role, fitted in self.models.items():
            if (given := _recorded(snapshots[role])).digest != fitted.digest:
                raise InputError(
                    f"The phrase weights were fitted with {fitted} as the "
                    f"{role.replace('_', ' ')} model, and {given} has other weights. "
                    f"Change PREFER_PHRASE_{role.upper()}_MODEL, or {_WAY_OUT}."
                )

    def save(self, folder: Path) -> None:
        models = json.dumps({role: asdict(each) for role, each in self.models.items()})
        common = {"format": str(FORMAT), "models": models}
        # `save_file` would make them unreadable to the account that serves.
        (folder / "habits.safetensors").write_bytes(save(dict(self.habits.weights), common))
        for part in _RANKERS:
            ranker: Ranker = getattr(self, part)
            signals = {
                "signals": ",".join(ranker.names),
                "declared": ",".join(sorted(ranker.inputs.names)),
            }
            stored = save(dict(ranker.weights), common | signals)
            (folder / f"{part}.safetensors").write_bytes(stored)

    @classmethod
    def load(cls, folder: Path | None = None) -> "Weights":
        """By default, those that come with Prefer."""
        folder = folder or SHIPPED
        try:
            habits, about = _read(folder / "habits.safetensors")
            stored = json.loads(about.get("models", "{}"))
            rankers = [
                _ranker(folder / f"{part}.safetensors", inputs, about.get("models"))
                for part, inputs in _RANKERS.items()
            ]
            models = {role: FittedModel(**each) for role, each in stored.items()}
        except (OSError, SafetensorError, KeyError, TypeError, ValueError) as error:
            raise InputError(
                f"The phrase weights in {folder} are missing or damaged. "
                "PREFER_PHRASE_WEIGHTS must name a folder that train_phrases wrote."
            ) from error
        return cls(Habits(habits), **dict(zip(_RANKERS, rankers, strict=True)), models=models)


def _recorded(snapshot: Snapshot) -> FittedModel:
    return FittedModel(snapshot.name, snapshot.revision, snapshot.digest)


def _read(path: Path) -> tuple[dict[str, np.ndarray], dict[str, str]]:
    with safe_open(path, "np") as file:
        tensors = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
        about = file.metadata()
    if int(about["format"]) > FORMAT:
        raise InputError(f"{path} was written by a newer release of Prefer.")
    return tensors, about


def _ranker(path: Path, inputs: Inputs, models: str | None) -> Ranker:
    tensors, about = _read(path)
    if about.get("models") != models:
        raise InputError(f"The phrase weights in {path.parent} come from different trainings.")
    names = tuple(about["signals"].split(","))
    declared = set(about["declared"].split(",")) if "declared" in about else inputs.names
    if differing := (declared ^ inputs.names) | (set(names) - inputs.names):
        raise InputError(
            f"{path} was fitted to other signals than this release has "
            f"({', '.join(sorted(differing))}). Unset PREFER_PHRASE_WEIGHTS, or {_WAY_OUT}."
        )
    if 2 * len(names) != len(tensors["mean"]):
        raise ValueError("Each signal has two columns.")
    return Ranker(inputs, names, tensors)
