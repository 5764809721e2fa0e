"""One version of one source: an SQLite file that is written once and then only read."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path

from paraphrase_engine.english.word_classes import PartOfSpeech
from paraphrase_engine.errors import InputError
from paraphrase_engine.library.records import Description, Register, Sense
from paraphrase_engine.library.registers import SAMPLE_SENTENCES, guess_register

FORMAT = 2
# Each of these maps a key to "item<TAB>weight<TAB>item<TAB>weight...", heaviest first, so that
# everything known about a phrase costs one index search.
LISTS = (
    "forward",
    "backward",
    "neighbours",
    # "language key" -> foreign words.
    "translations",
    # Files of format 1 lack the rest. "language word" -> English keys, or ids of senses.
    "meanings",
    # "language id" -> foreign words.
    "sense_words",
    # The id of a sense -> its English words.
    "members",
)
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
        return [_sense(*stored) for stored in json.loads(self._items("senses", key) or "[]")]

    @cached_property
    def _sample(self) -> list[str]:
        return sample_of_examples(self._db)

    @cached_property
    def register(self) -> Register:
        if self.description.register:
            return Register(self.description.register)
        return guess_register(f"{self.name} {self.description.title}", self._sample)

    @cached_property
    def words(self) -> int:
        """About how many its sentences have in all."""
        counts = self.description.counts
        if "words" in counts:
            return counts["words"]
        return counts["examples"] * len(" ".join(self._sample).split()) // len(self._sample)

    def sentences(self, query: str, limit: int) -> Iterator[tuple[str, str, str]]:
        """(text, citation, translation) for a query of the index, which ignores punctuation."""
        return self._db.execute(
            "SELECT e.text, citation, translation FROM example_words"
            " JOIN examples e ON e.rowid = example_words.rowid"
            " WHERE example_words MATCH ? LIMIT ?",
            (query, limit),
        )

    def count(self, query: str) -> int:
        statement = "SELECT count(*) FROM example_words WHERE example_words MATCH ?"
        return self._db.execute(statement, (query,)).fetchone()[0]


def any_of(keys: Sequence[str]) -> str:
    """A query for sentences where the words of a key follow each other."""
    return " OR ".join('"{}"'.format(key.replace('"', " ")) for key in keys)


def one_word_apart(ones: Sequence[str], others: Sequence[str]) -> str:
    """A query for a key of each, in either order, with a word or none between."""
    return " OR ".join(f"NEAR({any_of([a])} {any_of([b])}, 1)" for a in ones for b in others)


def _sense(
    part_of_speech: PartOfSpeech,
    definition: str,
    count: int,
    synonyms: list[str],
    related: dict[str, list[str]],
    sense_id: str = "",
    examples: Sequence[str] = (),
) -> Sense:
    links = {relation: tuple(words) for relation, words in related.items()}
    return Sense(part_of_speech, definition, count, (*synonyms,), links, sense_id, (*examples,))


def sample_of_examples(db: sqlite3.Connection) -> list[str]:
    """Sentences from all through a source."""
    [total] = db.execute("SELECT coalesce(max(rowid), 0) FROM examples").fetchone()
    places = json.dumps(list(range(1, total + 1, total // SAMPLE_SENTENCES + 1)))
    query = "SELECT text FROM examples WHERE rowid IN (SELECT value FROM json_each(?))"
    return [text for [text] in db.execute(query, (places,))]
