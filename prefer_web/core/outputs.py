"""Where a training command writes, checked before it spends minutes on the work."""

from pathlib import Path

from paraphrase_engine.errors import InputError


def prepare_output(weights: Path, cache: Path | None) -> None:
    if weights.is_dir():
        raise InputError(f"{weights} is a folder. Name a file for the weights.")
    for folder in filter(None, (weights.parent, cache)):
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"Cannot write to {folder}: {error.strerror}.") from error
