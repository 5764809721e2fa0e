"""Noticing that an arm's help has changed, which holds tests back until the teacher agrees."""

import hashlib
import json
import threading
from collections.abc import Iterable, Mapping
from typing import Any

from celery.exceptions import NotRegistered
from django.core.cache import cache
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from paraphrase_engine.errors import InputError
from paraphrase_engine.phrases.answers import Method
from prefer_web.runtime.workers import PATIENCE_SECONDS, NoAnswer, ask
from prefer_web.studies import tasks
from prefer_web.studies.models import Fingerprint, Phase, Study, ToolUse
from prefer_web.studies.treatment.reports import Report

# A whole class starts at once, and shares one answer from a worker.
FRESH_SECONDS = 3
BRIEF_PATIENCE_SECONDS = 3
PART_NAMES = {
    "code": gettext_lazy("Prefer’s own code"),
    "packages": gettext_lazy("the dictionaries that it uses"),
    "weights": gettext_lazy("Prefer’s own weights"),
    "models": gettext_lazy("the language models"),
    "precision": gettext_lazy("the precision that the models run in"),
}

_asking = threading.Lock()

# None stands for a worker of a release that took no fingerprints.
Reports = Mapping[str, Report | None]


def ask_reports(study: Study, pins: dict[str, Any], timeout: float = PATIENCE_SECONDS) -> Reports:
    """By tool. Asks a worker, so call it outside a transaction."""
    tools, method = study.pinned_tools, Method.CONTEXT if study.reads_sentences else Method.PRW
    try:
        return ask(tasks.reports, pins, method, tools, timeout=timeout) if tools else {}
    except NotRegistered:
        return dict.fromkeys(tools)
    except NoAnswer as error:
        raise InputError(_("Prefer’s help is not answering. Try again in a minute.")) from error


def note(study: Study, tool: str, report: Report | None, *, at_opening: bool = False) -> str:
    """Returns the report's digest. One that is new to an open study holds its tests back."""
    digest, now = Fingerprint.UNRECORDED, timezone.now()
    if report:
        digest = hashlib.sha256(json.dumps(report["parts"], sort_keys=True).encode()).hexdigest()
    new = {"at_opening": at_opening, "first_seen_at": now, "agreed_at": now if at_opening else None}
    return study.fingerprints.get_or_create(
        tool=tool, digest=digest[:16], defaults={**new, **(report or {})}
    )[0].digest


def check(study: Study, timeout: float = BRIEF_PATIENCE_SECONDS) -> str | None:
    """Notes what a worker would answer with now. Returns why it cannot answer, if it cannot."""
    if not study.is_open or not study.pins:
        return None

    def outcome() -> tuple[Reports, str | None]:
        try:
            return ask_reports(study, study.pins, timeout), None
        except InputError as obstacle:
            return {}, str(obstacle)

    with _asking:
        known = cache.get_or_set(f"reports:{study.slug}:{timeout}", outcome, FRESH_SECONDS)
    reports, obstacle = known or outcome()
    for tool, report in reports.items():
        note(study, tool, report)
    return obstacle


def check_before(phase: Phase) -> None:
    """An aided post-test waits for its help, in every arm alike, so that no arm is given away.

    Other tests go on without a worker, unless the study has never had a fingerprint.
    """
    study = phase.study
    compared = study.fingerprints.exclude(digest=Fingerprint.UNRECORDED).exists()
    if not (phase.kind == Phase.Kind.POST and study.aided_post_test) and compared:
        check(study)
    elif obstacle := check(study, PATIENCE_SECONDS):
        raise InputError(obstacle)


def pending_changes(study: Study) -> list[tuple[Fingerprint, list[str]]]:
    """Each with the parts that differ from the last one agreed to, if both are known."""
    known = list(study.fingerprints.all())
    agreed = {each.tool: each.parts for each in known if each.agreed_at}

    def differences(new: Fingerprint) -> list[str]:
        old = agreed.get(new.tool)
        if not old or not new.parts:
            return []
        return [str(name) for key, name in PART_NAMES.items() if old.get(key) != new.parts.get(key)]

    return [(each, differences(each)) for each in known if not each.agreed_at]


def agree(study: Study, digests: Iterable[str]) -> None:
    """To those that the teacher was shown, and not to one that has come since."""
    study.fingerprints.filter(digest__in=digests, agreed_at=None).update(agreed_at=timezone.now())


def check_afresh(study: Study) -> None:
    """For when the change was undone: forgets those that answered no look-up and have gone."""
    reports = ask_reports(study, study.pins)
    present = [note(study, tool, report) for tool, report in reports.items()]
    used = ToolUse.objects.filter(attempt__phase__study=study).values("fingerprint")
    gone = study.fingerprints.filter(agreed_at=None).exclude(digest__in=present)
    gone.exclude(digest__in=used).delete()
