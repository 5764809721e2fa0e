"""The engine is imported inside each task, so that the web process never loads it."""

from dataclasses import asdict
from typing import Any

from celery import shared_task

from paraphrase_engine.phrases.evidence.lessons import Lesson
from prefer_web.library.access import current_library


@shared_task
def exercises(lessons: list[dict[str, Any]]) -> list[dict[str, Any]]:
    from paraphrase_engine.phrases.evidence.exercises import make_exercise
    from prefer_web.library.correctors import quick_corrector

    library, corrector = current_library(), quick_corrector()
    return [asdict(make_exercise(library, Lesson(**each), corrector)) for each in lessons]
