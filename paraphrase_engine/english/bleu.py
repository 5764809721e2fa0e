"""How much of one sentence another repeats. NLTK gives the same, but takes a second to import."""

import math
from collections import Counter
from collections.abc import Sequence

from paraphrase_engine.english.spans import TOKEN

_LONGEST_GRAM = 4


def _grams(tokens: Sequence[str], n: int) -> Counter[tuple[str, ...]]:
    return Counter(tuple(tokens[start : start + n]) for start in range(len(tokens) - n + 1))


def overlap(text: str, references: Sequence[str]) -> float:
    """Sentence-BLEU from 0 to 100, in lower case, with exponential smoothing."""
    tokens, *others = (TOKEN.findall(each.lower()) for each in (text, *references))
    if not any(set(tokens) & set(other) for other in others):
        return 0
    precisions, misses = [], 0
    for n in range(1, min(_LONGEST_GRAM, len(tokens)) + 1):
        grams, allowed = _grams(tokens, n), Counter[tuple[str, ...]]()
        for other in others:
            allowed |= _grams(other, n)
        matches = (grams & allowed).total()
        misses += not matches
        precisions.append((matches or 0.5**misses) / grams.total())
    _, closest = min((abs(len(other) - len(tokens)), len(other)) for other in others)
    brevity = math.exp(min(0, 1 - closest / len(tokens)))
    return 100 * brevity * math.prod(precisions) ** (1 / len(precisions))
