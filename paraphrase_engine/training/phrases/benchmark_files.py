"""Phrase benchmarks: spans in sentences, with the answers that people gave."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from paraphrase_engine.english.spans import Span, snap_to_words
from paraphrase_engine.errors import InputError
from paraphrase_engine.lines import read_lines
from paraphrase_engine.phrases.questions import parse_question


@dataclass(frozen=True)
class Item:
    text: str
    span: Span
    gold: Mapping[str, float]
    # SWORDS gives the target's part of speech: NOUN, VERB, ADJ or ADV.
    pos: str = ""


def read_benchmark(path: Path, limit: int | None = None) -> list[Item]:
    items = []
    for number, line in read_lines(path):
        try:
            items.append(_item(line))
        except InputError as mistake:
            raise InputError(f"{path}, line {number}: {mistake}") from mistake
    if not items:
        raise InputError(f"{path} is empty.")
    kept = min(limit or len(items), len(items))
    return [items[n * len(items) // kept] for n in range(kept)]


def _item(line: str) -> Item:
    text, span, fields = parse_question(line)
    snap_to_words(text, span.start, span.end)
    gold = fields.get("gold") or {}
    if not isinstance(gold, dict) or not all(isinstance(w, int | float) for w in gold.values()):
        raise InputError('"gold" must map each answer to a number.')
    return Item(
        text, span, {a.lower(): w for a, w in gold.items() if w > 0}, str(fields.get("pos", ""))
    )
