"""DuckDB as the out-of-core engine behind builds: it spills to the build's folder."""

from pathlib import Path

import duckdb

MEMORY_LIMIT = "900MB"
# Lists and strings that an aggregate holds cannot spill, so big tables are grouped in parts.
ROWS_PER_PART = 1_000_000


def connect(folder: Path, *, threads: int, in_memory: bool = False) -> duckdb.DuckDBPyConnection:
    connection = duckdb.connect(
        ":memory:" if in_memory else folder / "scratch.duckdb",
        config={
            "threads": threads,
            "temp_directory": str(folder / "spill"),
            "memory_limit": MEMORY_LIMIT,
            "preserve_insertion_order": False,
            "autoinstall_known_extensions": False,
        },
    )
    connection.execute("SET enable_progress_bar = false")
    return connection


def count(connection: duckdb.DuckDBPyConnection, relation: str) -> int:
    return connection.execute(f"SELECT count(*) FROM {relation}").fetchall()[0][0]
