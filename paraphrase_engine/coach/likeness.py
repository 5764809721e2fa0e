"""How alike each word of one text is to each word of another."""

from collections.abc import Sequence

import numpy as np
import regex

from paraphrase_engine.coach.reader import Reader
from paraphrase_engine.coach.words import Word

# The cosines of unrelated words, and of close synonyms.
UNRELATED, SYNONYMS = 0.3, 0.65
_ENDING = regex.compile(r"(?<=\w{3})(?:'s|ies|ied|es|ed|ing|ly|[sey])$")


def likeness(rows: Sequence[Word], columns: Sequence[Word], reader: Reader | None) -> np.ndarray:
    """From 0 to 1, which is for forms of one word. Only a reader knows synonyms."""
    stems: dict[str, int] = {}
    left, right = (
        np.array([stems.setdefault(_ENDING.sub("", word.key), len(stems)) for word in words])
        for words in (rows, columns)
    )
    same = (left[:, None] == right).astype(np.float32)
    if reader is None:
        return same
    cosines = reader.cosines([word.key for word in rows], [word.key for word in columns])
    return np.maximum(same, ((cosines - UNRELATED) / (SYNONYMS - UNRELATED)).clip(0, 1))
