"""The models' outputs, kept on disk, so that training resumes and fitting again is cheap."""

import base64
import json
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from paraphrase_engine.phrases.models import Models

_REMEMBERED = ("fillers", "compare")
_STATES = "<float32>"


def _packed(states: np.ndarray) -> dict[str, str]:
    """As digits, a training's states would take gigabytes."""
    return {_STATES: base64.b64encode(states.astype(np.float32).tobytes()).decode()}


def _unpacked(stored: dict[str, Any]) -> Any:
    if _STATES in stored:
        return np.frombuffer(base64.b64decode(stored[_STATES]), np.float32)
    return stored


class _Remembering:
    def __init__(self, model: Any, name: str, database: sqlite3.Connection) -> None:
        self._model, self._name, self._database = model, name, database

    def __getattr__(self, name: str) -> Any:
        method = getattr(self._model, name)
        return partial(self._recall, method) if name in _REMEMBERED else method

    def _recall(self, method: Callable, *question: Any) -> Any:
        key = f"{self._name} {method.__name__} {question!r}"
        row = self._database.execute("SELECT value FROM outputs WHERE key = ?", [key]).fetchone()
        if row:
            return json.loads(row[0], object_hook=_unpacked)
        answer = method(*question)
        stored = json.dumps(answer, default=_packed)
        self._database.execute("REPLACE INTO outputs VALUES (?, ?)", [key, stored])
        return answer


@contextmanager
def remembering(models: Models, path: Path) -> Iterator[Models]:
    with closing(sqlite3.connect(path, isolation_level=None, timeout=60)) as database:
        database.executescript(
            """PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;
            CREATE TABLE IF NOT EXISTS outputs (key TEXT PRIMARY KEY, value TEXT)"""
        )
        wrapped: dict[str, Any] = {
            role: _Remembering(getattr(models, role), f"{role}={snapshot.digest}", database)
            for role, snapshot in models.snapshots.items()
        }
        yield replace(models, **wrapped)
