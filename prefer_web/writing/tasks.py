"""The engine is imported inside each task, so that the web process never loads it."""

from dataclasses import asdict
from typing import Any

from celery import shared_task

from paraphrase_engine.errors import InputError
from paraphrase_engine.phrases.answers import Level
from prefer_web.library.access import current_library, library_ready, library_store


@shared_task
def can_look_up() -> bool:
    """The first call also loads the dictionaries and models, so that no student waits for them."""
    if not library_ready():
        return False
    suggest("It is a big house.", 8, 11, Level.ANY)
    evidence("large", "big", "")
    return True


@shared_task(throws=(InputError,))
def suggest(text: str, start: int, end: int, level: str) -> dict[str, Any]:
    from prefer_web.library.suggesters import current_suggester

    return asdict(current_suggester().suggest(text, start, end, level=Level(level)))


@shared_task
def where_to_look(text: str, start: int) -> dict[str, Any]:
    from prefer_web.library.suggesters import current_suggester

    return asdict(current_suggester().where_to_look(text, start))


@shared_task
def evidence(
    phrase: str, original: str, language: str, versions: dict[str, int] | None = None
) -> dict[str, Any]:
    """`versions` names a study's frozen library."""
    from paraphrase_engine.phrases.evidence.usage import gather_evidence

    library = current_library() if versions is None else library_store().open_versions(versions)
    return asdict(gather_evidence(library, phrase, original=original, language=language))
