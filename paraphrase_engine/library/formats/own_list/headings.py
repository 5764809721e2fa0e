"""What the headings of a teacher's own list mean."""

import re
from collections.abc import Sequence
from dataclasses import dataclass


def _heading(nouns: str) -> re.Pattern[str]:
    """A whole cell such as "Suggested paraphrase 2 (optional)", but not "in other words"."""
    word = rf"(?:(?:{nouns})s?|{_QUALIFIERS})"
    return re.compile(rf"(?=.*\b(?:{nouns})s?\b){word}(?: {word})*")


_QUALIFIERS = r"\d+|or|english|target|original|source|suggested|new|my|better|phrase|word|text"
_PHRASE = _heading(
    "phrase|word|headword|vocabulary|expression|term|original|source|english|instead of|target"
)
_PARAPHRASE = _heading(
    "paraphrase|synonym|alternative|replacement|suggestion|substitute|target|"
    "(?:similar|other|better) (?:word|phrase|expression)"
)
_WEIGHT = _heading("weight|score|prob|probability|strength|rating|confidence")
_SOMETHING_ELSE = _heading(
    "part of speech|pos|word class|antonym|opposite|definition|translation|example|"
    "example sentence|pronunciation|level|cefr|note|comment"
)


@dataclass(frozen=True)
class Columns:
    phrase: int
    paraphrases: tuple[int, ...]
    weight: int | None


def _name(cell: str) -> str:
    return " ".join(re.findall(r"[^\W\d_]+|\d+", cell[:100].lower().partition("(")[0]))


def names_phrases(cell: str) -> bool:
    return bool(_PHRASE.fullmatch(_name(cell)))


def names_paraphrases(cell: str) -> bool:
    return bool(_PARAPHRASE.fullmatch(_name(cell)))


def names_something_else(cell: str) -> bool:
    return bool(_SOMETHING_ELSE.fullmatch(_name(cell)))


def named_columns(cells: Sequence[str]) -> Columns | None:
    """The columns that a header row names, or None if it does not name both kinds."""
    weights = [i for i, cell in enumerate(cells) if _WEIGHT.fullmatch(_name(cell))]
    paraphrases = [i for i, cell in enumerate(cells) if names_paraphrases(cell)]
    # "Target phrase" beside "Paraphrase" is the phrase.
    if len(paraphrases) > 1 and "target" in _name(cells[paraphrases[0]]):
        del paraphrases[0]
    phrases = [i for i, cell in enumerate(cells) if names_phrases(cell) and i not in paraphrases]
    if not (phrases and paraphrases):
        return None
    return Columns(phrases[0], tuple(paraphrases), next(iter(weights), None))
