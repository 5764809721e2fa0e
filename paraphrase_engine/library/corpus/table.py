"""From sentence pairs to a phrase table: share out the shards, then count, prune and index."""

import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import duckdb

from paraphrase_engine.library.builds.writer import SourceWriter
from paraphrase_engine.library.corpus import shards
from paraphrase_engine.library.corpus.claims import all_shards, unfinished
from paraphrase_engine.library.corpus.phrases import phrase_at, shard_of
from paraphrase_engine.library.corpus.tokens import as_written
from paraphrase_engine.library.formats.parallel import Pair
from paraphrase_engine.library.keys import detokenise, table_key
from paraphrase_engine.progress import Progress

# From this many sentence pairs up, a phrase pair that was seen only once is dropped.
PRUNE_FROM_PAIRS = 5000


def _finish_shards(folder: Path, progress: Progress) -> None:
    """Works through the shards itself, so a build ends even if no helper comes, or one dies."""
    total = len(all_shards(folder))
    shown = 0.0

    def report(own: float) -> None:
        nonlocal shown
        shown = max(shown, (total - len(unfinished(folder)) + own) / total)
        progress("Aligning words and extracting phrases", shown)

    while unfinished(folder):
        report(0)
        if not shards.work_on_next(folder, report):
            time.sleep(0.2)


def _count(duck: duckdb.DuckDBPyConnection, folder: Path, least: int, progress: Progress) -> None:
    """Make the table `kept`. Totals include the pruned pairs, so pruning inflates nothing."""
    duck.execute("""
        CREATE TABLE kept (
            f UBIGINT, n BIGINT, english_total BIGINT, e_place BIGINT, f_place BIGINT);
        CREATE TABLE foreign_totals (f UBIGINT, total BIGINT)""")
    every_file = []
    for part in range(shards.PARTS):
        progress("Counting phrases", part / shards.PARTS)
        if files := [str(path) for path in folder.glob(f"shards/*/counts/part={part}/*.parquet")]:
            every_file += files
            duck.execute(
                """INSERT INTO kept
                WITH counts AS NOT MATERIALIZED (FROM read_parquet($files))
                SELECT f, n, total, e_place, f_place
                FROM (
                    SELECT e, f, sum(n) AS n, min(e_place) AS e_place, min(f_place) AS f_place
                    FROM counts GROUP BY e, f HAVING sum(n) >= $least
                ) JOIN (SELECT e, sum(n) AS total FROM counts GROUP BY e) USING (e)""",
                {"files": files, "least": least},
            )
    if every_file:
        duck.execute(
            """INSERT INTO foreign_totals
            SELECT f, sum(n) FROM read_parquet(?) SEMI JOIN kept USING (f) GROUP BY f""",
            [every_file],
        )


def _phrase_pairs(
    duck: duckdb.DuckDBPyConnection, folder: Path, progress: Progress
) -> Iterator[tuple[str, str, float, float]]:
    """Only the pairs that were kept are ever spelled out."""
    every_shard = all_shards(folder)
    loaded, english, foreign = None, "", ""
    result = duck.execute("""
        SELECT e_place, f_place, n / english_total, n / total
        FROM kept JOIN foreign_totals USING (f) ORDER BY e_place""")
    while batch := result.fetchmany(10_000):
        for e_place, f_place, to_foreign, to_english in batch:
            if (number := shard_of(e_place)) != loaded:
                progress("Writing the phrase table", number / len(every_shard))
                loaded = number
                english = (every_shard[number] / "english.txt").read_text(encoding="utf-8")
                foreign = (every_shard[number] / "foreign.txt").read_text(encoding="utf-8")
            if key := table_key(phrase_at(english, e_place)):
                other = phrase_at(foreign, f_place)
                if "&" in other or "@" in other:
                    other = detokenise(other)
                yield key, as_written(other), to_foreign, to_english


def _examples(folder: Path, progress: Progress) -> Iterator[tuple[str, str, str]]:
    every_shard = all_shards(folder)
    for number, shard in enumerate(every_shard):
        progress("Indexing example sentences", number / len(every_shard))
        with (shard / "examples.tsv").open(encoding="utf-8", newline="\n") as file:
            for line in file:
                english, translation = line[:-1].split("\t")
                yield english, "", translation


def write_corpus(
    writer: SourceWriter,
    pairs: Iterable[Pair],
    *,
    language: str,
    phrase_words: int,
    progress: Progress,
    call_helpers: Callable[[], None],
) -> None:
    """Adds the examples, and stages the `bilingual` table. `call_helpers` is called when there
    are shards for other processes to take with `shards.work_on_next`."""
    folder = writer.path.parent
    count = shards.write_shards(folder, pairs, language, phrase_words)
    if len(all_shards(folder)) > 1:
        call_helpers()
    _finish_shards(folder, progress)
    _count(writer.duck, folder, 2 if count >= PRUNE_FROM_PAIRS else 1, progress)
    writer.stage_bilingual(_phrase_pairs(writer.duck, folder, progress))
    writer.add_examples(_examples(folder, progress))
    writer.counts["sentence_pairs"] = count
