"""The measures of a method's answers to a phrase benchmark."""

from collections.abc import Sequence

import lemminflect

from paraphrase_engine.training.phrases.benchmark_files import Item

Answers = Sequence[Sequence[str]]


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
