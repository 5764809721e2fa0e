"""The worker's side of a question for corrections or rewrites."""

import time
from collections.abc import Callable, Iterator
from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Any, TypedDict

from django.utils import timezone
from django.utils.translation import gettext as _

from paraphrase_engine.errors import InputError
from paraphrase_engine.inference.loader import Stage
from prefer_web.library.access import library_store
from prefer_web.rewrites.cores import spare_cores
from prefer_web.rewrites.engine import rewriter_loader
from prefer_web.studies.models import ExtraJob, Tool
from prefer_web.studies.treatment.reports import extra_report
from prefer_web.studies.treatment.suggestions import ModelsNotReady

if TYPE_CHECKING:
    from paraphrase_engine.library.lookup import Library
    from paraphrase_engine.sentences.rewriter import Rewriter

CHECK_SECONDS = 0.5
# A solo worker has no time limit but this.
MOST_SECONDS = 90

Wanted = Callable[[], bool]


class Finding(TypedDict):
    """`text` can take the place of the answer's `start` to `end`."""

    text: str
    start: int
    end: int
    # Those that it makes, if that is all that it does.
    corrections: list[dict[str, Any]]
    doubtful: bool


def run(job_id: int) -> None:
    this = ExtraJob.objects.filter(pk=job_id, finished=False)
    # The conditional update makes a message that is delivered twice run once.
    if not this.wanted().filter(taken_at=None).update(taken_at=timezone.now()):
        return
    job = ExtraJob.objects.select_related("paragraph__study").get(pk=job_id)
    wanted = _while_wanted(job)
    find, nothing = {
        Tool.CORRECTIONS.value: (_corrections, _("No mistake was found. Prefer misses some.")),
        Tool.REWRITES.value: (_rewrites, _("No new version kept your meaning closely enough.")),
    }[job.tool]
    try:
        this.update(report=extra_report(job.tool))
        for finding in find(job, wanted):
            job.findings.append(finding)
            this.update(findings=job.findings)
        if job.findings or wanted():
            this.update(finished=True, message="" if job.findings else nothing)
    except ModelsNotReady:
        pass
    except InputError as mistake:
        this.update(finished=True, message=str(mistake))
    except RuntimeError as fault:  # As torch reports a card that is full or broken.
        rewriter_loader().leave_device(fault)
        raise
    finally:
        this.fail()


def _while_wanted(job: ExtraJob) -> Wanted:
    started = checked = time.monotonic()
    going = True

    def wanted() -> bool:
        nonlocal checked, going
        if going and time.monotonic() - checked > CHECK_SECONDS:
            checked = time.monotonic()
            spare_cores().adjust()
            going = (
                checked - started < MOST_SECONDS
                and ExtraJob.objects.wanted().filter(pk=job.pk).exists()
            )
        return going

    return wanted


def _rewriter(wanted: Wanted) -> "Rewriter":
    loader = rewriter_loader()
    loader.retry()
    while (rewriter := loader.wait(CHECK_SECONDS)) is None:
        if loader.status.stage in (Stage.DOWNLOADING, Stage.FAILED) or not wanted():
            raise ModelsNotReady
    spare_cores().adjust()
    return rewriter


def _library(job: ExtraJob) -> "Library":
    study = job.paragraph.study
    frozen = study.is_open and study.pins.get("versions")
    return library_store().open_versions(frozen) if frozen else library_store().current()


def _corrections(job: ExtraJob, wanted: Wanted) -> Iterator[Finding]:
    if (corrector := _rewriter(wanted).corrector) is None:
        raise ModelsNotReady
    found = corrector.check_text(job.text, _library(job), wanted=wanted)
    for each in found if wanted() else []:
        yield Finding(
            text=each.replacement,
            start=each.span.start,
            end=each.span.end,
            corrections=[asdict(each)],
            doubtful=False,
        )


def _rewrites(job: ExtraJob, wanted: Wanted) -> Iterator[Finding]:
    rewriter, sentence = _rewriter(wanted), job.text[job.start : job.end]
    if not job.corrects:
        rewriter = replace(rewriter, corrector=None)
    asked = ExtraJob.objects.filter(user=job.user_id, tool=job.tool, text=job.text, start=job.start)
    tries = list(asked.filter(pk__lt=job.pk).values_list("findings", flat=True))
    earlier = [each["text"] for findings in tries for each in findings]
    for version in rewriter.rewrite(
        sentence, _library(job), earlier=earlier, seed=len(tries), wanted=wanted
    ):
        yield Finding(
            text=version.text,
            start=job.start,
            end=job.end,
            corrections=[asdict(each) for each in version.corrections],
            doubtful=version.doubtful,
        )
