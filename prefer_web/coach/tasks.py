"""Every process imports this module, and only workers need the models."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from celery import shared_task

from paraphrase_engine.errors import InputError
from paraphrase_engine.inference.loader import Stage

# Look-ups share this worker, and wait no longer than this for each turn.
TURN_SECONDS = 0.6


@shared_task(throws=(InputError,))
def read(source: str, citation: str, protected: Sequence[str], attempt: str) -> dict[str, Any]:
    """One turn's work: {"report"} once it is whole, and till then the models' {"stage"}."""
    from paraphrase_engine.coach.comparison import compare
    from paraphrase_engine.coach.reader import OutOfTime
    from prefer_web.coach.readers import coach_loader, reader_of
    from prefer_web.library.suggesters import phrase_loader

    loader = coach_loader()
    loader.console = phrase_loader().console
    if (networks := loader.wait(TURN_SECONDS)) is None:
        return {"stage": loader.status.stage}
    reader = reader_of(networks)
    reader.allow(TURN_SECONDS)
    try:
        report = compare(source, attempt, reader, citation=citation, protected=protected)
    except OutOfTime:
        return {"stage": Stage.READY}
    except RuntimeError as fault:  # As torch reports a card that is full or broken.
        loader.leave_device(fault)
        raise
    return {"report": asdict(report)}
