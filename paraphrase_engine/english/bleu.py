"""How much of one sentence another repeats."""

from collections.abc import Sequence

from nltk.translate.bleu_score import SmoothingFunction, sentence_bleu

from paraphrase_engine.english.spans import TOKEN


def _tokens(text: str) -> list[str]:
    return TOKEN.findall(text.lower())


def overlap(text: str, references: Sequence[str]) -> float:
    """Sentence-BLEU from 0 to 100, in lower case, with exponential smoothing."""
    return 100 * sentence_bleu(
        [_tokens(reference) for reference in references],
        _tokens(text),
        smoothing_function=SmoothingFunction().method3,
        auto_reweigh=True,
    )
