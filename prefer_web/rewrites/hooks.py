"""What rewriting must know from the apps above it."""

from collections.abc import Callable

from paraphrase_engine.corrections.answers import Correction
from prefer_web.writing.models import Essay

# Each says whether the essay's writer has chosen to ignore this correction of this sentence.
ignore_finders: list[Callable[[Essay, str, Correction], bool]] = []


def is_ignored(essay: Essay, sentence: str, correction: Correction) -> bool:
    return any(find(essay, sentence, correction) for find in ignore_finders)
