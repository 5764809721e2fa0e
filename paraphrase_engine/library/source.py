"""One version of one source: an SQLite file that is written once and then only read."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from pathlib import Path

from paraphrase_engine.errors import InputError
from paraphrase_engine.library.records import Description, Sense

FORMAT = 1
# Each of these maps a key to "item<TAB>weight<TAB>item<TAB>weight...", heaviest first, so that
# everything known about a phrase costs one index search.
LISTS = ("forward", "backward", "translations", "neighbours")
SCHEMA = f"""
PRAGMA user_version = {FORMAT};
CREATE TABLE description (json TEXT NOT NULL);
{"".join(f"CREATE TABLE {name} (key TEXT NOT NULL, items TEXT NOT NULL);" for name in LISTS)}
CREATE TABLE senses (key TEXT NOT NULL, items TEXT NOT NULL);
CREATE TABLE examples (text TEXT NOT NULL, citation TEXT NOT NULL, translation TEXT NOT NULL);
CREATE VIRTUAL TABLE example_words USING fts5(text, content=examples, columnsize=0);
"""


class Source:
    def __init__(self, name: str, version: int, path: Path) -> None:
        self.name = name
        self.version = version
        try:
            self.size = path.stat().st_size
            uri = f"{path.resolve().as_uri()}?mode=ro&immutable=1"
            self._db = sqlite3.connect(uri, uri=True, check_same_thread=False, cached_statements=0)
            if self._db.execute("PRAGMA user_version").fetchone()[0] > FORMAT:
                raise InputError(f"The source {name} was built by a newer release of Prefer.")
            stored = json.loads(self._db.execute("SELECT json FROM description").fetchone()[0])
        except (OSError, sqlite3.DatabaseError) as error:
            raise InputError(
                f"Version {version} of the source {name} is missing or damaged. "
                "Restore it from a backup, or remove the source and add it again."
            ) from error
        stored.update(languages=tuple(stored["languages"]), skipped=tuple(stored["skipped"]))
        self.description = Description(**stored)

    def __del__(self) -> None:
        if hasattr(self, "_db"):
            self._db.close()

    def holds(self, kind: str) -> bool:
        return bool(self.description.counts.get(kind))

    def _items(self, table: str, key: str) -> str:
        rows = self._db.execute(f"SELECT items FROM {table} WHERE key = ?", (key,)).fetchall()
        return rows[0][0] if rows else ""

    def weighted(self, table: str, key: str, limit: int | None = None) -> dict[str, float]:
        items = self._items(table, key)
        parts = items.split("\t") if limit is None else items.split("\t", 2 * limit)
        return dict(zip(parts[::2], map(float, parts[1::2]), strict=False))

    def senses(self, key: str) -> list[Sense]:
        return [
            Sense(pos, definition, count, tuple(words), {k: tuple(v) for k, v in related.items()})
            for pos, definition, count, words, related in json.loads(
                self._items("senses", key) or "[]"
            )
        ]

    def sentences(self, keys: Sequence[str], limit: int) -> Iterator[tuple[str, str, str]]:
        """(text, citation, translation) where the words of a key follow each other."""
        return self._db.execute(
            "SELECT e.text, citation, translation FROM example_words"
            " JOIN examples e ON e.rowid = example_words.rowid"
            " WHERE example_words MATCH ? LIMIT ?",
            (" OR ".join('"{}"'.format(key.replace('"', " ")) for key in keys), limit),
        )
