"""Reads paraphrase pairs and triples: tab-separated UTF-8 with no header, plain or gzipped."""

import json
import random
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from paraphrase_engine.english.spans import plain
from paraphrase_engine.errors import InputError
from paraphrase_engine.lines import read_lines

VERSIONS_OF_A_SENTENCE = 3


def read_rows(path: Path, columns: range, expected: str) -> list[list[str]]:
    rows = []
    for number, line in read_lines(path):
        row = [plain(cell).strip() for cell in line.split("\t") if cell.strip()]
        if all(len(cell) > 2 and cell[0] == cell[-1] == '"' for cell in row):
            row = [cell[1:-1].replace('""', '"') for cell in row]
        if len(row) not in columns:
            raise InputError(f"{path.name}, line {number}: expected {expected}, separated by tabs.")
        rows.append(row)
    if not rows:
        raise InputError(f"{path.name} is empty.")
    return rows


def read_groups(path: Path) -> list[list[str]]:
    groups = read_rows(path, range(2, 1000), "two or more sentences")
    if any(column.isdigit() for column in map("".join, zip(*groups, strict=False))):
        raise InputError(f"{path.name} has a column of numbers. Leave only the sentences in it.")
    return groups


def read_pairs(path: Path) -> list[tuple[str, str]]:
    """A line of two sentences is a pair. In a longer line, each is paired with the next."""
    return [
        pair
        for group in read_groups(path)
        for pair in zip(group, group[1:] + group[: len(group) > 2], strict=False)
    ]


def read_triples(path: Path) -> list[tuple[str, str, str]]:
    rows = read_rows(path, range(3, 4), "a concept, a relation and a concept")
    return [(head, relation, tail) for head, relation, tail in rows]


def read_substitutions(path: Path, seed: int) -> list[tuple[str, str]]:
    """Pairs made from a file of spans and their `gold` substitutes, one JSON object a line."""
    spans: dict[str, list[tuple[int, int, dict[str, float]]]] = defaultdict(list)
    for number, line in read_lines(path):
        try:
            row = json.loads(line)
            spans[row["text"]].append((int(row["start"]), int(row["end"]), dict(row["gold"])))
        except (ValueError, KeyError, TypeError):
            raise InputError(
                f"{path.name}, line {number}: expected JSON with text, start, end and gold."
            ) from None
    chooser = random.Random(seed)
    pairs = []
    for text, found in spans.items():
        for _ in range(VERSIONS_OF_A_SENTENCE):
            version, untouched = text, len(text)
            for start, end, gold in sorted(found, key=lambda span: -span[0]):
                if gold and end <= untouched:
                    (substitute,) = chooser.choices(list(gold), list(gold.values()))
                    if text[start : start + 1].isupper():
                        substitute = substitute[:1].upper() + substitute[1:]
                    version, untouched = version[:start] + substitute + version[end:], start
            pairs.append((text, version))
    return list(dict.fromkeys(pairs))


def read_training_pairs(
    paths: Sequence[Path], limit: int | None, seed: int
) -> list[tuple[str, str]]:
    """The first `limit` pairs of each file."""
    pairs = []
    for path in paths:
        found = read_substitutions(path, seed) if ".jsonl" in path.suffixes else read_pairs(path)
        pairs += found[:limit]
    return pairs
