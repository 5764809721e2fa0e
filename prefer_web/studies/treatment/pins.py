"""Holding the library and the models still while a study runs."""

from typing import Any

from django.utils.translation import gettext as _

from paraphrase_engine.errors import InputError
from prefer_web.library.access import library_store
from prefer_web.runtime.workers import NoAnswer, ask
from prefer_web.studies import tasks
from prefer_web.studies.models import Study


def models_at_hand() -> dict[str, str]:
    """The workers' models: they may run on another machine, with other downloads."""
    try:
        models = ask(tasks.downloaded_models)
    except NoAnswer as error:
        raise InputError(_("No worker is answering. Try again in a minute.")) from error
    if not models:
        raise InputError(
            _(
                "The language models that fit suggestions to a sentence are not ready yet. "
                "Wait for them, or choose another ranking method."
            )
        )
    return models


def current_versions() -> dict[str, int]:
    if versions := library_store().current().versions:
        return dict(versions)
    raise InputError(_("The library has no source that is switched on. Ask an admin."))


def pin(study: Study, models: dict[str, str]) -> dict[str, Any]:
    return {"versions": library_store().pin(_holder(study), current_versions()), "models": models}


def unpin(study: Study) -> None:
    if study.pins:
        library_store().unpin(_holder(study))


def _holder(study: Study) -> str:
    return f"the study “{study.title}” ({study.slug})"
