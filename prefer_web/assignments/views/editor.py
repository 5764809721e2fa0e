from typing import Any

from prefer_web.assignments import readings
from prefer_web.assignments.models import Work
from prefer_web.writing.models import Essay


def frame(essay: Essay) -> tuple[str, dict[str, Any]] | None:
    """The editor, with the task, the source and the teacher's comments beside it."""
    work = Work.objects.filter(essay=essay).select_related("assignment__classroom").first()
    if work is None:
        return None
    reading = readings.newest(work)
    return "assignments/editor.html", {
        "assignment": work.assignment,
        "work": work,
        "reading": reading,
        "comments": reading.comments_in(essay.text) if reading else [],
    }
