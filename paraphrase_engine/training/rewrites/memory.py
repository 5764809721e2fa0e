"""The models' observations, kept on disk, so that a run resumes and fitting again is cheap."""

from pathlib import Path

from safetensors.torch import load, save

from paraphrase_engine.sentences.guard.observer import DEPTHS, Observation, Observer
from paraphrase_engine.sentences.guard.pairs import Pair
from paraphrase_engine.training.corrections.texts import digest


def observation_of(pair: Pair, observer: Observer, folder: Path, models: str) -> Observation:
    path = folder / f"{digest(repr((models, DEPTHS, pair)))[:24]}.safetensors"
    if not path.exists():
        parts = observer.observe(pair)._asdict()
        (folder / "part").write_bytes(save({name: each.half() for name, each in parts.items()}))
        (folder / "part").replace(path)
    return Observation(**{name: each.float() for name, each in load(path.read_bytes()).items()})
