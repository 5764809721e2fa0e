"""Writes a source's file. Each `add_` method is called at most once, with all of its rows."""

import json
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import asdict, replace
from datetime import UTC, datetime
from pathlib import Path

import duckdb

from paraphrase_engine.library import scratch
from paraphrase_engine.library.builds.runner import cores
from paraphrase_engine.library.classroom import MOST_AWKWARD, awkwardness
from paraphrase_engine.library.keys import foreign_key, without_accents
from paraphrase_engine.library.records import Description, Sense
from paraphrase_engine.library.registers import guess_register
from paraphrase_engine.library.source import LISTS, SCHEMA, sample_of_examples
from paraphrase_engine.progress import Progress, no_progress

# Half the paper's threshold for a candidate: weaker links only fill the disk.
MIN_PIVOT_WEIGHT = 0.005
# A translation less likely than this adds next to nothing to any pivot weight.
MIN_PIVOT_STEP = 0.001
KEPT_TRANSLATIONS = 12
MAX_FOREIGN_WORDS = 3
# Below this, in either direction, a translation is mostly an accident of alignment.
MIN_TRANSLATION_PROBABILITY = 0.03
# A rare word is seldom the translation of its English, though that is mostly the word's own.
MIN_MEANING_PROBABILITY = 0.001


class SourceWriter:
    def __init__(
        self, db: sqlite3.Connection, duck: duckdb.DuckDBPyConnection, path: Path, report: Progress
    ) -> None:
        self.path = path
        self.duck = duck
        self.counts: dict[str, int] = {}
        self._db = db
        self._report = report

    def _stage(self, table: str, columns: str, lines: Iterable[str]) -> None:
        """Load tab-separated lines. Going through a file is far quicker than inserting rows."""
        staged = self.path.with_name("staged.tsv")
        with staged.open("w", encoding="utf-8", newline="") as file:
            file.writelines(lines)
        self.duck.execute(f"CREATE TABLE {table} ({columns})")
        self.duck.execute(
            f"COPY {table} FROM ? (DELIMITER '\t', QUOTE '', HEADER false, AUTO_DETECT false)",
            [str(staged)],
        )
        staged.unlink()

    def _write_lists(self, table: str, rows: str, stage: str, keep: int | None = None) -> int:
        """Store a query's (key, item, weight) rows, and return how many items that made."""
        relation = f"({rows}) rows(key, item, weight)"
        parts = scratch.count(self.duck, relation) // scratch.ROWS_PER_PART + 1
        total = 0
        for part in range(parts):
            self._report(stage, part / parts)
            result = self.duck.execute(f"""
                SELECT key, array_to_string(list_transform(
                    items, lambda x: x.item || '\t' || printf('%.6g', -x.minus)), '\t'), len(items)
                FROM (
                    SELECT key, list_sort(list({{minus: -weight, item: item}}))[:{keep or ""}] items
                    FROM (
                        SELECT key, item, max(weight) AS weight FROM {relation}
                        WHERE hash(key) % {parts} = {part} GROUP BY key, item
                    ) GROUP BY key
                )""")
            while batch := result.fetchmany(10_000):
                self._db.executemany(f"INSERT INTO {table} VALUES (?, ?)", (r[:2] for r in batch))
                total += sum(row[2] for row in batch)
        return total

    def _index_pairs(self) -> None:
        self.counts["paraphrases"] = self._write_lists(
            "forward", "SELECT phrase, other, weight FROM pairs", "Indexing paraphrases"
        )
        self._write_lists(
            "backward", "SELECT other, phrase, weight FROM pairs", "Indexing them in reverse"
        )

    def add_paraphrases(self, rows: Iterable[tuple[str, str, float]]) -> None:
        """Rows of (key v, key u, w(v -> u)). Of a repeated pair, the highest weight counts."""
        lines = (f"{v}\t{u}\t{weight:.6g}\n" for v, u, weight in rows if v != u)
        self._stage("pairs", "phrase TEXT, other TEXT, weight DOUBLE", lines)
        self._index_pairs()

    def stage_bilingual(self, rows: Iterable[tuple[str, str, float, float]]) -> None:
        """Make the `bilingual` table from rows of (key e, foreign f, P(f | e), P(e | f))."""
        lines = (f"{e}\t{f}\t{to_f}\t{to_e}\n" for e, f, to_f, to_e in rows)
        self._stage("listed", "english TEXT, other TEXT, to_other DOUBLE, to_english DOUBLE", lines)
        self.duck.execute("""
            CREATE TABLE bilingual AS
            SELECT english, other, max(to_other) AS to_other, max(to_english) AS to_english
            FROM listed GROUP BY ALL;
            DROP TABLE listed""")

    def pivot_bilingual(self) -> None:
        """w(v -> u) = the sum over shared translations f of P(u | f) P(f | v)."""
        self.duck.execute(f"""
            CREATE TABLE pairs (phrase TEXT, other TEXT, weight DOUBLE);
            CREATE TABLE back AS SELECT hash(other) AS f, english, to_english FROM bilingual
            WHERE to_english >= {MIN_PIVOT_STEP}""")
        parts = 4 * scratch.count(self.duck, "bilingual") // scratch.ROWS_PER_PART + 1
        for part in range(parts):
            self._report("Finding phrases that share translations", part / parts)
            self.duck.execute(f"""
                INSERT INTO pairs
                SELECT v.english, u.english, sum(v.to_other * u.to_english) AS weight
                FROM bilingual v JOIN back u ON hash(v.other) = u.f
                WHERE hash(v.english) % {parts} = {part} AND v.to_other >= {MIN_PIVOT_STEP}
                    AND v.english <> u.english
                GROUP BY ALL HAVING weight >= {MIN_PIVOT_WEIGHT}""")
        self._index_pairs()

    def _index_translations(self, rows: str) -> None:
        self.counts["translations"] = self._write_lists(
            "translations", rows, "Indexing translations", KEPT_TRANSLATIONS
        )

    def _index_meanings(self, rows: str) -> None:
        self.counts["meanings"] = self._write_lists("meanings", rows, "Indexing them in reverse")

    def translate_bilingual(self, language: str) -> None:
        """Offer the foreign side of the `bilingual` table as translations."""
        self.duck.execute("SET VARIABLE language = ?", [language])
        self._index_translations(rf"""
            SELECT getvariable('language') || ' ' || english, other, to_other FROM bilingual
            WHERE least(to_other, to_english) >= {MIN_TRANSLATION_PROBABILITY}
                AND regexp_full_match(other, '[\pL\pN](.*[\pL\pN\pM])?')""")
        self._index_meanings(f"""
            SELECT getvariable('language') || ' ' || other, english, to_english FROM bilingual
            WHERE to_english >= {MIN_TRANSLATION_PROBABILITY}
                AND to_other >= {MIN_MEANING_PROBABILITY}
                AND len(string_split(other, ' ')) <= {MAX_FOREIGN_WORDS}""")

    def add_translations(self, rows: Iterable[tuple[str, str, str, float]]) -> None:
        """Rows of (language, English key, translation, weight)."""
        self._index_translations(self._staged_by_language("translated", rows))

    def add_meanings(self, rows: Iterable[tuple[str, str, str, float]]) -> None:
        """Rows of (language, foreign key, English key or the id of a sense, weight)."""
        self._index_meanings(self._staged_by_language("meant", rows))

    def add_sense_words(self, language: str, rows: Iterable[tuple[str, str]]) -> None:
        """Rows of (the id of a sense, a word for it), a sense's usual word first."""
        pairs = list(dict.fromkeys(rows))
        places: Counter[str] = Counter()
        ranked = []
        for sense_id, word in pairs:
            places[sense_id] += 1
            ranked.append((language, sense_id, word, 1 / places[sense_id]))
        self.counts["sense_words"] = self._write_lists(
            "sense_words", self._staged_by_language("worded", ranked), "Indexing translations"
        )
        keys = [(foreign_key(word), sense_id) for sense_id, word in pairs]
        bare = [(without_accents(key), sense_id) for key, sense_id in keys if not key.isascii()]
        keys += [(key, sense_id) for key, sense_id in bare if key.isascii()]
        self.add_meanings((language, key, sense_id, 1) for key, sense_id in keys)

    def _staged_by_language(self, table: str, rows: Iterable[tuple[str, str, str, float]]) -> str:
        lines = (f"{language} {key}\t{item}\t{weight}\n" for language, key, item, weight in rows)
        self._stage(table, "key TEXT, item TEXT, weight DOUBLE", lines)
        return f"FROM {table}"

    def add_edges(self, rows: Iterable[tuple[str, str, str, float]]) -> None:
        """Rows of (key, relation, key, weight). A relation is one word."""
        lines = (f"{a}\t{relation}\t{b}\t{weight}\n" for a, relation, b, weight in rows if a != b)
        self._stage("edges", "head TEXT, relation TEXT, tail TEXT, weight DOUBLE", lines)
        both_ways = """
            SELECT head, '> ' || relation || ' ' || tail, weight FROM edges UNION ALL
            SELECT tail, '< ' || relation || ' ' || head, weight FROM edges"""
        self.counts["edges"] = self._write_lists("neighbours", both_ways, "Indexing concepts") // 2

    def add_senses(self, senses: Mapping[str, Sequence[Sense]]) -> None:
        rows = (
            (
                key,
                json.dumps([list(vars(sense).values()) for sense in of_key], separators=(",", ":")),
            )
            for key, of_key in senses.items()
        )
        self._db.executemany("INSERT INTO senses VALUES (?, ?)", rows)
        self.counts["senses"] = sum(map(len, senses.values()))
        members = (
            f"{sense.id}\t{key}\t{sense.count}\n"
            for key, of_key in senses.items()
            for sense in of_key
            if sense.id
        )
        self._stage("members", "id TEXT, key TEXT, uses DOUBLE", members)
        self.counts["members"] = self._write_lists("members", "FROM members", "Indexing senses")

    def add_examples(self, rows: Iterable[tuple[str, str, str]]) -> None:
        """Rows of (English as `spans.plain` gives it, citation or "", translation or "").

        A look-up takes the first sentences that match, so the plainest are stored first.
        """
        self._db.execute("ATTACH ? AS given", [str(self.path.with_name("given.sqlite3"))])
        self._db.executescript("""
            PRAGMA given.journal_mode = OFF; PRAGMA given.synchronous = OFF;
            CREATE TABLE given.rows (text, citation, translation, awkwardness, words)""")
        rated = ((*row, awkwardness(row[0]), row[0].count(" ") + 1) for row in rows)
        self._db.executemany("INSERT INTO given.rows VALUES (?, ?, ?, ?, ?)", rated)
        for band in range(MOST_AWKWARD + 1):
            self._db.execute(
                "INSERT INTO examples"
                " SELECT text, citation, translation FROM given.rows WHERE awkwardness = ?",
                [band],
            )
        totals = self._db.execute("SELECT count(*), coalesce(sum(words), 0) FROM given.rows")
        self.counts["examples"], self.counts["words"] = totals.fetchone()
        self._db.execute("INSERT INTO example_words (example_words) VALUES ('rebuild')")
        self._db.execute("INSERT INTO example_words (example_words) VALUES ('optimize')")

    def finish(self, description: Description) -> None:
        for table in (*LISTS, "senses"):
            self._db.execute(f"CREATE UNIQUE INDEX {table}_key ON {table} (key)")
        built = datetime.now(UTC).isoformat(timespec="seconds")
        complete = replace(description, counts=self.counts, built=built)
        if self.counts.get("examples") and not description.register:
            register = guess_register(description.title, sample_of_examples(self._db))
            complete = replace(complete, register=register)
        self._db.execute("INSERT INTO description VALUES (?)", (json.dumps(asdict(complete)),))
        self._db.commit()


@contextmanager
def writing(folder: Path, progress: Progress = no_progress) -> Iterator[SourceWriter]:
    """Write a source in a workspace; call `finish`, leave the block, then publish `path`."""
    path = folder / "source.sqlite3"
    with (
        closing(sqlite3.connect(path)) as db,
        closing(scratch.connect(folder, threads=cores())) as duck,
    ):
        # An unfinished file is thrown away, so it needs no journal.
        db.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;" + SCHEMA)
        yield SourceWriter(db, duck, path, progress)
