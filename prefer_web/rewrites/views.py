from dataclasses import asdict
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.http import require_POST

from paraphrase_engine.corrections.answers import Correction
from paraphrase_engine.errors import InputError
from prefer_web.accounts.access import signed_in
from prefer_web.core.forms import checked
from prefer_web.rewrites import jobs
from prefer_web.rewrites.forms import CursorForm, RewriteForm
from prefer_web.rewrites.models import CORRECT_IT_FIRST, UNFINISHED, RewriteJob, State
from prefer_web.writing.help import help_for
from prefer_web.writing.mistakes import kinds_of
from prefer_web.writing.views.essays import own_essay


def _own_job(request: HttpRequest, job_id: int) -> RewriteJob:
    return get_object_or_404(RewriteJob, pk=job_id, user=signed_in(request))


@require_POST
def start(request: HttpRequest, essay_id: int) -> HttpResponse:
    user, essay = signed_in(request), own_essay(request, essay_id)
    if refusal := help_for(user, essay).refusal("rewrites"):
        return JsonResponse({"message": refusal}, status=403)
    try:
        asked = checked(RewriteForm(request.POST))
        span = jobs.sentence_at(asked["text"], asked["cursor"])
        job = jobs.start_job(user, essay, span.of(asked["text"]), asked["style"])
    except InputError as mistake:
        return JsonResponse({"message": str(mistake)}, status=400)
    urls = {name: reverse(f"rewrites:{name}", args=[job.pk]) for name in ("watch", "cancel")}
    return JsonResponse({"start": span.start, "end": span.end, "source": job.pk, "urls": urls})


@require_POST
def sentence(request: HttpRequest, essay_id: int) -> HttpResponse:
    """For a page that must know whether typing beside a sentence has become part of it."""
    own_essay(request, essay_id)
    try:
        return JsonResponse(asdict(jobs.sentence_at(**checked(CursorForm(request.POST)))))
    except InputError as mistake:
        return JsonResponse({"message": str(mistake)}, status=400)


def _shown(version: dict[str, Any]) -> dict[str, Any]:
    removed = [piece["removed"] for piece in version["pieces"] if piece.get("removed")]
    corrections = [Correction.from_dict(each) for each in version.get("corrections", ())]
    context = version | {"removed": removed, "corrections": corrections}
    return {
        "text": version["text"],
        "html": render_to_string("rewrites/version.html", context),
        "corrections": [
            asdict(each.span) | {"replacement": each.replacement, "mistakes": kinds_of(each)}
            for each in corrections
        ],
    }


@require_POST
def watch(request: HttpRequest, job_id: int) -> HttpResponse:
    job = _own_job(request, job_id)
    allowed = help_for(signed_in(request), job.essay)
    if refusal := allowed.refusal("rewrites"):
        return JsonResponse({"message": refusal}, status=403)
    # The teacher may have changed the setting since the job began.
    corrects = any(version.get("corrections") for version in job.versions)
    if corrects and not allowed.answers:
        return JsonResponse({"message": CORRECT_IT_FIRST}, status=403)
    if job.state in UNFINISHED:
        jobs.watch(job)
    return JsonResponse(
        {
            "finished": job.state not in UNFINISHED,
            "message": jobs.describe(job),
            "versions": [_shown(version) for version in job.versions],
            # Milliseconds until the page asks again. A long queue must not crowd out its worker.
            "pause": 1500 if job.state == State.WAITING else 250,
        }
    )


@require_POST
def cancel(request: HttpRequest, job_id: int) -> HttpResponse:
    job = _own_job(request, job_id)
    RewriteJob.objects.unfinished().filter(pk=job.pk).update(state=State.CANCELLED)
    return HttpResponse(status=204)
