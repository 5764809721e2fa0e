"""Corrections, rewrites and the coach, in a student's post-test and in a teacher's preview."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from paraphrase_engine.corrections.answers import Correction
from paraphrase_engine.errors import InputError
from prefer_web.accounts.access import signed_in
from prefer_web.coach.sources import Source
from prefer_web.core.forms import checked
from prefer_web.rewrites.forms import CursorForm
from prefer_web.studies.models import Arm, Attempt, ExtraJob, Paragraph, Tool
from prefer_web.studies.participation.attempts import MAX_ANSWER_CHARACTERS
from prefer_web.studies.treatment import fingerprints, jobs
from prefer_web.studies.views.access import own_attempt, own_study


def _refused() -> HttpResponse:
    return JsonResponse({"message": _("This help is not part of your test.")}, status=403)


@require_POST
def ask(request: HttpRequest, slug: str, kind: str, tool: str, number: int) -> HttpResponse:
    attempt = own_attempt(request, slug, kind)
    if not attempt.is_running:
        return _refused()
    paragraph = get_object_or_404(attempt.answers, paragraph__number=number).paragraph
    return _start(request, attempt.aided_arm, tool, paragraph, attempt)


@require_POST
def preview(request: HttpRequest, slug: str, arm_id: int, tool: str, number: int) -> HttpResponse:
    study = own_study(request, slug)
    paragraph = get_object_or_404(study.paragraphs, form="B", number=number)
    return _start(request, get_object_or_404(study.arms, pk=arm_id), tool, paragraph, None)


def _start(
    request: HttpRequest, arm: Arm | None, tool: str, paragraph: Paragraph, attempt: Attempt | None
) -> HttpResponse:
    if arm is None or tool not in arm.extras:
        return _refused()
    try:
        asked = checked(CursorForm(request.POST))
        if not asked["text"].strip():
            raise InputError(_("Write your version first."))
        if len(asked["text"]) > MAX_ANSWER_CHARACTERS:
            raise InputError(_("Make this answer shorter first."))
        if tool == Tool.COACH:
            return _coach(request, paragraph, attempt, asked["text"])
        return _news(jobs.start(signed_in(request), arm, tool, paragraph, attempt, **asked))
    except InputError as mistake:
        return JsonResponse({"message": str(mistake)}, status=400)


def _coach(
    request: HttpRequest, paragraph: Paragraph, attempt: Attempt | None, text: str
) -> HttpResponse:
    """The coach's own part of the page then fetches what takes a model."""
    if attempt:
        fingerprints.check(paragraph.study)
        newest = paragraph.study.fingerprints.filter(tool=Tool.COACH).last()
        attempt.tool_uses.create(
            paragraph=paragraph,
            extra=Tool.COACH,
            phrase=text,
            fingerprint=newest.digest if newest else "",
        )
    context = {"text": text, "source": Source(paragraph.text)}
    return JsonResponse(
        {"message": "", "html": render_to_string("studies/coach.html", context, request)}
    )


@require_POST
def watch(request: HttpRequest, job_id: int) -> HttpResponse:
    job = get_object_or_404(ExtraJob, pk=job_id, user=signed_in(request))
    if job.use and not job.use.attempt.is_running:
        return _refused()
    jobs.watch(job)
    return _news(job)


def _news(job: ExtraJob) -> HttpResponse:
    findings = [
        (
            each,
            job.text[each["start"] : each["end"]],
            [Correction.from_dict(correction) for correction in each["corrections"]],
        )
        for each in job.findings
    ]
    return JsonResponse(
        {
            "message": job.message
            or ("" if job.finished else _("Working… You can go on writing.")),
            "html": render_to_string(
                "studies/findings.html", {"job": job, "findings": findings}
            ).strip(),
            "watch": None if job.finished else reverse("studies:extra_news", args=[job.pk]),
        }
    )
