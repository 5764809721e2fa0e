"""The models' outputs, kept on disk, so that training resumes and fitting again is cheap."""

import json
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from paraphrase_engine.phrases.models import Models

_PER_SLOT = ("fillers", "write")
_PER_PHRASE = ("compare", "compare_back", "fit")


class _Remembering:
    def __init__(self, model: Any, name: str, database: sqlite3.Connection) -> None:
        self._model, self._name, self._database = model, name, database

    def __getattr__(self, name: str) -> Any:
        method = getattr(self._model, name)
        if name in _PER_SLOT:
            return partial(self._per_slot, method)
        return partial(self._per_phrase, method) if name in _PER_PHRASE else method

    def _recall(self, method: Callable, context: Any) -> tuple[str, Any]:
        key = f"{self._name} {method.__name__} {context!r}"
        row = self._database.execute("SELECT value FROM outputs WHERE key = ?", [key]).fetchone()
        return key, row and json.loads(row[0])

    def _keep(self, key: str, value: Any) -> Any:
        self._database.execute("REPLACE INTO outputs VALUES (?, ?)", [key, json.dumps(value)])
        return value

    def _per_slot(self, method: Callable, slot: Any) -> Any:
        key, known = self._recall(method, slot)
        return self._keep(key, method(slot)) if known is None else known

    def _per_phrase(self, method: Callable, context: Any, phrases: Sequence[str]) -> list[Any]:
        key, known = self._recall(method, context)
        known = known or {}
        if missing := [phrase for phrase in phrases if phrase not in known]:
            self._keep(
                key, known := known | dict(zip(missing, method(context, missing), strict=True))
            )
        return [known[phrase] for phrase in phrases]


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
