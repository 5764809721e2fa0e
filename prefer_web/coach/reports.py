"""Getting a report: at once from the words alone, or whole from a worker."""

import threading
from enum import StrEnum

from paraphrase_engine.coach.comparison import compare
from paraphrase_engine.coach.report import Report
from paraphrase_engine.inference.loader import Stage
from prefer_web.coach import tasks
from prefer_web.coach.sources import Source
from prefer_web.runtime.workers import NoAnswer, ask

# However many students press the button, a look-up finds no more turns than this before it.
_turns = threading.BoundedSemaphore(2)


class Wait(StrEnum):
    """Why a report is not whole yet."""

    READING = "reading"
    BUSY = "busy"
    UNAVAILABLE = "unavailable"


def quick_report(source: Source, text: str) -> Report:
    return compare(source.text, text, citation=source.citation, protected=source.protected)


def whole_report(source: Source, text: str) -> Report | Wait:
    """Takes one turn on a worker, which goes on where the last one stopped."""
    if not _turns.acquire(blocking=False):
        return Wait.BUSY
    try:
        answer = ask(tasks.read, source.text, source.citation, source.protected, text)
    except NoAnswer:
        return Wait.UNAVAILABLE
    finally:
        _turns.release()
    if "report" in answer:
        return Report.from_dict(answer["report"])
    is_far_off = answer["stage"] in (Stage.DOWNLOADING, Stage.FAILED)
    return Wait.UNAVAILABLE if is_far_off else Wait.READING
