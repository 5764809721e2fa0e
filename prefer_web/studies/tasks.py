from dataclasses import asdict
from typing import Any

from celery import shared_task
from django.conf import settings

from paraphrase_engine.errors import InputError
from prefer_web import celery_app
from prefer_web.studies.comparisons import candidates
from prefer_web.studies.participation import attempts
from prefer_web.studies.treatment import tools


@shared_task
def downloaded_models() -> dict[str, str]:
    from prefer_web.library.suggesters import loaded_models

    return settings.PHRASE_MODELS if loaded_models() else {}


@shared_task(throws=(InputError,))
def suggest(pins: dict[str, Any], method: str, text: str, start: int, end: int) -> dict[str, Any]:
    return asdict(tools.suggest(pins, method, text, start, end))


@shared_task(throws=(InputError,))
def synonyms(pins: dict[str, Any], phrase: str) -> list[tools.Meaning]:
    return tools.synonyms(pins, phrase)


@shared_task
def fetch_suggestions(comparison_id: int) -> None:
    # One phrase a task, so that students' look-ups get in between.
    if candidates.fetch_next_phrase(comparison_id):
        fetch_suggestions.delay(comparison_id)


@shared_task
def tidy() -> None:
    attempts.close_overdue_attempts()
    for comparison_id in candidates.stalled_comparisons():
        fetch_suggestions.delay(comparison_id)


celery_app.add_periodic_task(15, tidy.s(), expires=15)
