"""Phrase benchmarks, and the measures of a method's answers to them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import lemminflect

from paraphrase_engine.errors import InputError
from paraphrase_engine.lines import read_lines
from paraphrase_engine.phrases.questions import parse_question
from paraphrase_engine.text import Span, snap_to_words


@dataclass(frozen=True)
class Item:
    text: str
    span: Span
    gold: Mapping[str, float]
    # SWORDS gives the target's part of speech: NOUN, VERB, ADJ or ADV.
    pos: str = ""


Answers = Sequence[Sequence[str]]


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


def top(k: int, items: Sequence[Item], answers: Answers) -> float:
    """The share of spans with a gold answer among the first k."""
    pairs = zip(items, answers, strict=True)
    return sum(any(a.lower() in item.gold for a in given[:k]) for item, given in pairs) / len(items)


def answered(at_least: int, answers: Answers) -> float:
    return sum(len(given) >= at_least for given in answers) / len(answers)


def f_at_10(items: Sequence[Item], answers: Answers) -> float:
    """SWORDS's strict F-score on conceivable substitutes, pooled over the spans."""
    hits = size = 0
    for item, given in zip(items, answers, strict=True):
        target = _lemma(item.span.of(item.text), item.pos)
        gold = {_lemma(answer, item.pos) for answer in item.gold} - {target}
        kept = [a for a in dict.fromkeys(_lemma(a, item.pos) for a in given) if a != target][:10]
        hits += len(gold.intersection(kept))
        size += len(kept) + min(10, len(gold))
    return 2 * hits / size if size else 0


def _lemma(answer: str, pos: str) -> str:
    lowered = answer.lower()
    return lemminflect.getAllLemmas(lowered).get(pos, (lowered,))[0]
