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
from paraphrase_engine.phrases.judge.judge import Judge
from paraphrase_engine.phrases.judge.ranker import Ranker
from paraphrase_engine.phrases.signals.habits import Habits
from paraphrase_engine.phrases.signals.names import FAVOURED, JUDGE, LIBRARY, SHORTLIST

SHIPPED = Path(__file__).with_name("trained")
FORMAT = 3
_RANKERS = {"library": LIBRARY, "shortlist": SHORTLIST, "usable": JUDGE, "favoured": FAVOURED}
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
    # With models, picks the candidates that the judge reads.
    shortlist: Ranker
    judge: Judge
    # By role.
    models: Mapping[str, FittedModel] = field(default_factory=dict)

    def _parts(self) -> dict[str, tuple[Mapping[str, np.ndarray], tuple[str, ...]]]:
        """Each file's tensors, and the signals that they weigh."""
        rankers = (self.library, self.shortlist, self.judge.usable, self.judge.favoured)
        parts = {part: (r.weights, r.names) for part, r in zip(_RANKERS, rankers, strict=True)}
        return parts | {"habits": (self.habits.weights, ()), "probes": (self.judge.probes, ())}

    @cached_property
    def digest(self) -> str:
        """SHA-256 of all that decides an answer, wherever the files lie."""
        digest = hashlib.sha256()
        for tensors, names in self._parts().values():
            digest.update(",".join(names).encode() + save(dict(tensors)))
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
        for part, (tensors, names) in self._parts().items():
            about = {"format": str(FORMAT), "models": models, "signals": ",".join(names)}
            # `save_file` would make them unreadable to the account that serves.
            (folder / f"{part}.safetensors").write_bytes(save(dict(tensors), about))

    @classmethod
    def load(cls, folder: Path | None = None) -> "Weights":
        """By default, those that come with Prefer."""
        folder = folder or SHIPPED
        try:
            habits, about = _read(folder / "habits.safetensors")
            probes, _ = _read(folder / "probes.safetensors")
            library, shortlist, usable, favoured = (
                _ranker(folder / f"{part}.safetensors", inputs, about["models"])
                for part, inputs in _RANKERS.items()
            )
            stored = json.loads(about["models"])
            models = {role: FittedModel(**each) for role, each in stored.items()}
        except (OSError, SafetensorError, KeyError, TypeError, ValueError) as error:
            raise InputError(
                f"The phrase weights in {folder} are missing or damaged. "
                "PREFER_PHRASE_WEIGHTS must name a folder that train_phrases wrote."
            ) from error
        return cls(Habits(habits), library, shortlist, Judge(probes, usable, favoured), models)


def _recorded(snapshot: Snapshot) -> FittedModel:
    return FittedModel(snapshot.name, snapshot.revision, snapshot.digest)


def _read(path: Path) -> tuple[dict[str, np.ndarray], dict[str, str]]:
    with safe_open(path, "np") as file:
        tensors = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
        about = file.metadata()
    if int(about["format"]) != FORMAT:
        raise InputError(
            f"{path} was written by another release of Prefer. "
            f"Unset PREFER_PHRASE_WEIGHTS, or {_WAY_OUT}."
        )
    return tensors, about


def _ranker(path: Path, inputs: frozenset[str], models: str) -> Ranker:
    tensors, about = _read(path)
    if about.get("models") != models:
        raise InputError(f"The phrase weights in {path.parent} come from different trainings.")
    names = tuple(about["signals"].split(","))
    if differing := set(names) - inputs:
        raise InputError(
            f"{path} was fitted to other signals than this release has "
            f"({', '.join(sorted(differing))}). Unset PREFER_PHRASE_WEIGHTS, or {_WAY_OUT}."
        )
    if len(tensors["mean"]) != 2 * len(names):
        raise ValueError("Each signal has two columns.")
    return Ranker(names, tensors)
