"""The engine is imported inside each task, so that the web process never loads it."""

from dataclasses import asdict
from typing import Any

from celery import shared_task

from paraphrase_engine.phrases.evidence.lessons import Lesson
from prefer_web.library.access import current_library


@shared_task
def exercise(lesson: dict[str, Any]) -> dict[str, Any]:
    from paraphrase_engine.phrases.evidence.exercises import make_exercise
    from prefer_web.library.correctors import quick_corrector

    return asdict(make_exercise(current_library(), Lesson(**lesson), quick_corrector()))
