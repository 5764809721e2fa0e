"""The engine is imported inside each task, so that the web process never loads it."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from celery import shared_task

from paraphrase_engine.corrections.answers import Correction
from paraphrase_engine.errors import InputError
from paraphrase_engine.phrases.answers import Level, Method
from prefer_web.classes.models import Checking
from prefer_web.library.access import current_library, library_ready, library_store


@shared_task
def can_look_up() -> bool:
    """The first call also loads the dictionaries and models, so that no student waits for them."""
    if not library_ready():
        return False
    suggest("It is a big hous.", 8, 16, Level.ANY, Checking.ANSWERS)
    evidence("large", "big", "")
    return True


@shared_task(throws=(InputError,))
def suggest(
    text: str,
    start: int,
    end: int,
    level: str,
    checking: str = Checking.OFF,
    protected: Sequence[str] = (),
    settled: list[dict[str, Any]] | None = None,
    language: str = "",
    method: str = "",
    lists: Sequence[int] = (),
) -> dict[str, Any]:
    """`settled` holds the backbone's correction, or is empty if the backbone found none.

    `lists` names the classes whose own phrase lists count.
    """
    from prefer_web.writing.answers import answer_to

    known = None if settled is None else [Correction.from_dict(each) for each in settled]
    chosen = Method(method or Method.CONTEXT)
    return answer_to(
        text,
        start,
        end,
        Level(level),
        Checking(checking),
        protected,
        known,
        language,
        chosen,
        lists,
    )


@shared_task
def where_to_look(text: str, start: int) -> dict[str, Any]:
    from prefer_web.writing.answers import style_hints

    return asdict(style_hints(text, start))


@shared_task
def evidence(
    phrase: str,
    original: str,
    language: str,
    versions: dict[str, int] | None = None,
    sides: Sequence[str] = ("", ""),
    others: Sequence[str] = (),
) -> dict[str, Any]:
    """`versions` names a study's frozen library. `sides` is the sentence around the phrase."""
    from paraphrase_engine.phrases.evidence.usage import gather_evidence
    from paraphrase_engine.phrases.evidence.wording import Wording
    from prefer_web.library.correctors import quick_corrector

    library = current_library() if versions is None else library_store().open_versions(versions)
    wording = Wording(phrase, sides[0], sides[1], original, tuple(others))
    corrector = quick_corrector() if wording.has_sentence else None
    reader = corrector.reader if corrector else None
    return asdict(gather_evidence(library, wording, language, reader))
