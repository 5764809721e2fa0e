"""What is to be learnt, and the exercise that is made of it. Importing this loads no dictionary."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from paraphrase_engine.english.spans import Span


@dataclass(frozen=True)
class Lesson:
    """Unless it is from a teacher, any of its English may be wrong."""

    words: str
    meaning: str = ""
    sentence: str = ""
    # About where in the sentence the words stand.
    start: int = 0
    # What the writer had in their place.
    original: str = ""
    language: str = ""
    from_a_teacher: bool = False
    # Whether the learner may see corrections.
    may_correct: bool = True
    # The backbone's `Correction`s of the sentence as dicts, once it has read it.
    corrections: Sequence[Mapping[str, Any]] | None = None
    protected: Sequence[str] = ()


@dataclass(frozen=True)
class Gap:
    text: str
    span: Span
    # Empty for the lesson's own sentence.
    citation: str = ""
    corrected: bool = False


@dataclass(frozen=True)
class Exercise:
    """No gaps if nothing shows that the words are right."""

    gaps: tuple[Gap, ...]
    # False if it was made without the corrector.
    checked: bool
    meaning: str = ""
    translation: str = ""
    # The lesson's `original`, if that was right too.
    synonym: str = ""
    # What the corrector would write for the words.
    instead: str = ""
