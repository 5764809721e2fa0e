"""How much of one sentence another repeats."""

from collections.abc import Sequence

import regex
from nltk.translate.bleu_score import SmoothingFunction, sentence_bleu


def bleu_tokens(text: str) -> list[str]:
    return regex.findall(r"\w+(?:['.,]\w+)*|[^\w\s]", text.lower())


def overlap(text: str, references: Sequence[str]) -> float:
    """Sentence-BLEU from 0 to 100, in lower case, with exponential smoothing."""
    return 100 * sentence_bleu(
        [bleu_tokens(reference) for reference in references],
        bleu_tokens(text),
        smoothing_function=SmoothingFunction().method3,
        auto_reweigh=True,
    )
