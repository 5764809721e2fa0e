"""How long work reports where it is."""

from collections.abc import Callable

# Called with the stage, in plain words, and the share of that stage that is done, from 0 to 1.
Progress = Callable[[str, float], None]


def no_progress(stage: str, done: float) -> None:
    pass
