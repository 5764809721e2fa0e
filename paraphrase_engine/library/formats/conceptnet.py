"""ConceptNet, as its official assertions file or as plain triples."""

import json
import math
import re
from collections.abc import Iterator, Sequence

from paraphrase_engine.library.files import InputFile
from paraphrase_engine.library.formats.cells import cells_of
from paraphrase_engine.library.formats.reader import Reader
from paraphrase_engine.library.keys import table_key

_RELATION = re.compile(r"(?:/r/)?((?:[A-Z][a-z]*){2,}|Antonym|Synonym|Causes|Desires|Entails)")
_Edge = tuple[str, str, str, float]


def _concept(text: str) -> str:
    """ "/c/en/hard_question/n" -> "hard question"; "" for a concept of another language."""
    if text.startswith("/c/"):
        text = text.split("/")[3] if text.startswith("/c/en/") else ""
    return table_key(text.replace("_", " ").strip(" ."))


def is_assertion(line: str) -> bool:
    return line.startswith("/a/[") and line.count("\t") == 4


def read_assertions(reader: Reader, file: InputFile) -> Iterator[_Edge]:
    cause = "expected an assertion, a relation, two concepts and JSON, with tabs between them"
    for number, line in reader.lines(file):
        if not is_assertion(line):
            if line.strip():
                reader.skip(file, number, cause)
        elif line.count("\t/c/en/") == 2:
            _, relation, start, end, details = line.split("\t")
            try:
                weight = float(json.loads(details)["weight"])
            except (ValueError, LookupError, TypeError):
                reader.skip(file, number, "the last column is not JSON with a weight")
                continue
            named = _RELATION.fullmatch(relation)
            if named and weight > 0 and (head := _concept(start)) and (tail := _concept(end)):
                yield head, named[1], tail, weight


def relation_column(rows: Sequence[Sequence[str]]) -> int | None:
    """Triples come as head, relation, tail, or with the relation first."""
    for column in (1, 0):
        named = sum(len(row) > 2 and bool(_RELATION.fullmatch(row[column])) for row in rows)
        if named > len(rows) / 2:
            return column
    return None


def read_triples(reader: Reader, file: InputFile, separator: str, column: int) -> Iterator[_Edge]:
    """DBpedia's relations (capital, genre...) are facts, not meanings, and are left out."""
    for number, line in reader.lines(file):
        cells = cells_of(line, separator)
        try:
            named = _RELATION.fullmatch(cells[column])
            head, tail = _concept(cells[1 - column]), _concept(cells[2])
            weight = float(cells[3].replace(",", ".")) if cells[3:] and cells[3] else 1.0
        except (IndexError, ValueError):
            named = None
        if named and math.isfinite(weight):
            if head and tail and weight > 0:
                yield head, named[1], tail, weight
        elif any(cells) and "dbpedia" not in line:
            reader.skip(file, number, "expected a concept, a relation such as IsA, and a concept")
