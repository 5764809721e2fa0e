"""DuckDB as the out-of-core engine behind builds: it spills to the build's folder."""

import os
from pathlib import Path

import duckdb

MEMORY_LIMIT = "900MB"
MAX_THREADS = 4
# Lists and strings that an aggregate holds cannot spill, so big tables are grouped in parts.
ROWS_PER_PART = 1_000_000


def connect(folder: Path) -> duckdb.DuckDBPyConnection:
    threads = int(os.environ.get("OMP_NUM_THREADS") or min(os.cpu_count() or 1, MAX_THREADS))
    connection = duckdb.connect(
        folder / "scratch.duckdb",
        config={
            "threads": threads,
            "memory_limit": MEMORY_LIMIT,
            "preserve_insertion_order": False,
            "autoinstall_known_extensions": False,
        },
    )
    connection.execute("SET enable_progress_bar = false")
    return connection


def count(connection: duckdb.DuckDBPyConnection, relation: str) -> int:
    return connection.execute(f"SELECT count(*) FROM {relation}").fetchall()[0][0]
