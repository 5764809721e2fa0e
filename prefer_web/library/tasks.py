"""Tasks named build_* run on the `library` queue. The others are short, and run on `phrases`."""

from dataclasses import asdict
from typing import Any

from celery import shared_task

from paraphrase_engine.errors import InputError
from prefer_web import celery_app
from prefer_web.library import jobs


@shared_task
def build_source(job_id: int) -> None:
    jobs.run(job_id)


@shared_task
def build_shard(claim: str, workspace: str) -> None:
    jobs.help_build(claim, workspace)


@shared_task
def build_tidy_up() -> None:
    jobs.tidy()


@shared_task
def recover_jobs() -> None:
    jobs.recover()


@shared_task(throws=(InputError,))
def try_phrase(phrase: str, source: str) -> dict[str, Any]:
    from prefer_web.library.trial import trial

    return trial(phrase, source)


@shared_task(throws=(InputError,))
def search_words(text: str, start: int, end: int, as_gap: bool, ranked: bool) -> dict[str, Any]:
    from paraphrase_engine.word_choice.search import search
    from prefer_web.library.suggesters import current_suggester
    from prefer_web.library.word_choice import fit_of

    suggester = current_suggester()
    fit = fit_of(suggester) if ranked else None
    return asdict(search(suggester.library, fit, text, start, end, as_gap=as_gap))


celery_app.add_periodic_task(15, recover_jobs.s(), expires=15)
celery_app.add_periodic_task(120, build_tidy_up.s(), expires=120)
