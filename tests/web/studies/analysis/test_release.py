"""A stratified study that 4bd4e20 made and exported gives the same figures today."""

import csv
import io
import json
import lzma
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.commands import installation, prefer

RELEASE = Path(__file__).parents[1] / "4bd4e20"


def leaves(value, path=()):
    if not isinstance(value, dict | list):
        return {path: value}
    inner = value.items() if isinstance(value, dict) else enumerate(value)
    return {key: leaf for name, each in inner for key, leaf in leaves(each, (*path, name)).items()}


def test_every_figure_and_column_of_the_release_s_export_stays(tmp_path):
    with closing(sqlite3.connect(tmp_path / "prefer.sqlite3")) as database:
        database.executescript(lzma.decompress((RELEASE / "database.sql.xz").read_bytes()).decode())
    run = prefer(installation(tmp_path), "export_study", "earlier", "--output", tmp_path / "a.zip")
    assert run.returncode == 0, run.stderr

    with (
        zipfile.ZipFile(RELEASE / "export.zip") as then,
        zipfile.ZipFile(tmp_path / "a.zip") as now,
    ):
        for name in ("statistics.json", "design.json"):
            old, new = (leaves(json.loads(each.read(name))) for each in (then, now))
            for key, value in old.items():
                expected = pytest.approx(value) if isinstance(value, float) else value
                assert key[0] == "software" or new[key] == expected, key
        tables = [name for name in then.namelist() if name.endswith(".csv")]
        for name in set(tables) - {"codebook.csv"}:
            old, new = (
                list(csv.reader(io.StringIO(each.read(name).decode()))) for each in (then, now)
            )
            assert [row[: len(old[0])] for row in new] == old, name
        statistics = json.loads(now.read("statistics.json"))
    assert statistics["ancova"]["n"] == 11 and statistics["ancova"]["strata"] == 1
    assert list(statistics["baseline"]) == ["class"] and "" not in statistics["baseline"]["class"]
