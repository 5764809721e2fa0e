"""Asking the models, so that long work can stop between two questions and go on later."""

import math
import time
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, Protocol

import numpy as np

# Enough for some twenty long attempts at once. A vector takes 1.5 kB.
REMEMBERED = 20_000
_CHARACTERS_AT_ONCE = 1_500


class Inference(NamedTuple):
    """Log-odds."""

    entailment: float
    contradiction: float


class Networks(Protocol):
    def embed(self, texts: Sequence[str]) -> np.ndarray:
        """A unit vector for each text, (texts, width)."""

    def infer(self, premise: str, hypothesis: str) -> Inference: ...


class OutOfTime(Exception):
    """Start again with the same reader, which remembers the answers so far."""


class Reader:
    def __init__(self, networks: Networks) -> None:
        self._networks = networks
        self.allow(math.inf)
        self._vectors: dict[str, np.ndarray] = {}
        self.infer = lru_cache(REMEMBERED)(self._infer)

    def allow(self, seconds: float) -> None:
        """From the next new question, so that work always advances."""
        self._seconds = seconds
        self._started: float | None = None

    def _keep_time(self) -> None:
        if self._started is None:
            self._started = time.monotonic()
        elif time.monotonic() - self._started >= self._seconds:
            raise OutOfTime

    def _infer(self, premise: str, hypothesis: str) -> Inference:
        self._keep_time()
        return self._networks.infer(premise, hypothesis)

    def cosines(self, rows: Sequence[str], columns: Sequence[str]) -> np.ndarray:
        self._embed([*rows, *columns])
        left, right = (np.stack([self._vectors[text] for text in each]) for each in (rows, columns))
        return left @ right.T

    def _embed(self, texts: Sequence[str]) -> None:
        if len(self._vectors) > REMEMBERED:
            self._vectors.clear()
        new = [text for text in dict.fromkeys(texts) if text not in self._vectors]
        step = max(1, _CHARACTERS_AT_ONCE // max([1, *map(len, new)]))
        for first in range(0, len(new), step):
            self._keep_time()
            batch = new[first : first + step]
            self._vectors.update(zip(batch, self._networks.embed(batch), strict=True))
