"""Finding a word with a suggester's library and model. Importing this loads the engine."""

from typing import TYPE_CHECKING

from paraphrase_engine.phrases.answers import Answer
from paraphrase_engine.phrases.suggester import Suggester
from paraphrase_engine.word_choice.first_language import english_for

if TYPE_CHECKING:
    from paraphrase_engine.word_choice.fit import Fit


def fit_of(suggester: Suggester) -> "Fit | None":
    if suggester.models is None:
        return None
    from paraphrase_engine.word_choice.fit import Fit

    return Fit(suggester.models.gap_filler)


def from_first_language(
    suggester: Suggester, text: str, start: int, end: int, language: str
) -> Answer | None:
    """None if the selection is English."""
    return english_for(suggester.library, fit_of(suggester), text, start, end, language)
