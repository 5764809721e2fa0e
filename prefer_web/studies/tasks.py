from dataclasses import asdict
from typing import Any

from celery import shared_task, signals

from paraphrase_engine.errors import InputError
from paraphrase_engine.phrases.answers import Method
from prefer_web import celery_app
from prefer_web.studies.comparisons import candidates
from prefer_web.studies.models import EXTRAS, ExtraJob, Tool
from prefer_web.studies.participation.clock import close_overdue_attempts
from prefer_web.studies.treatment import thesaurus
from prefer_web.studies.treatment.period import note_library_changes
from prefer_web.studies.treatment.reports import (
    Report,
    code_reports,
    extra_report,
    suggester_report,
)
from prefer_web.studies.treatment.suggestions import ready_suggester


@signals.worker_init.connect
def read_own_code(**kwargs: object) -> None:
    code_reports()


@shared_task
def downloaded_models() -> dict[str, str]:
    from prefer_web.library.suggesters import loaded_models

    models = loaded_models()
    return {role: each.address for role, each in models.snapshots.items()} if models else {}


@shared_task(throws=(InputError,))
def reports(pins: dict[str, Any], method: str, tools: list[str]) -> dict[str, Report]:
    found = {tool: extra_report(tool) if tool in EXTRAS else code_reports()[tool] for tool in tools}
    if Tool.PREFER in tools and method == Method.CONTEXT:
        found[Tool.PREFER] = suggester_report(ready_suggester(pins, method), method)
    return found


@shared_task(throws=(InputError,))
def suggest(pins: dict[str, Any], method: str, text: str, start: int, end: int) -> dict[str, Any]:
    # The arms of one study share a fingerprint, which covers the models if any arm needs them.
    costliest = Method.CONTEXT if pins["models"] else method
    suggester = ready_suggester(pins, costliest)
    answer = suggester.suggest(text, start, end, method=Method(method))
    return asdict(answer) | {"report": suggester_report(suggester, costliest)}


@shared_task(throws=(InputError,))
def synonyms(pins: dict[str, Any], phrase: str) -> dict[str, Any]:
    return {"meanings": thesaurus.synonyms(pins, phrase), "report": code_reports()[Tool.THESAURUS]}


@shared_task
def answer_extra(job_id: int) -> None:
    from prefer_web.studies.treatment.extras import run

    run(job_id)


@shared_task
def fetch_suggestions(comparison_id: int) -> None:
    # One phrase a task, so that students' look-ups get in between.
    if candidates.fetch_next_phrase(comparison_id):
        fetch_suggestions.delay(comparison_id)


@shared_task
def tidy() -> None:
    close_overdue_attempts()
    note_library_changes()
    ExtraJob.objects.expired().delete()
    for comparison_id in candidates.stalled_comparisons():
        fetch_suggestions.delay(comparison_id)


celery_app.add_periodic_task(15, tidy.s(), expires=15)
