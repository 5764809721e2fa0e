from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest, JsonResponse
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.http import require_POST

from paraphrase_engine.errors import InputError
from prefer_web.accounts.access import signed_in
from prefer_web.core.forms import first_error
from prefer_web.rewrites import jobs
from prefer_web.rewrites.forms import ApplyForm, CursorForm
from prefer_web.rewrites.models import UNFINISHED, RewriteJob, State
from prefer_web.writing.models import Essay


def _own_job(request: HttpRequest, job_id: int) -> RewriteJob:
    return get_object_or_404(RewriteJob, pk=job_id, user=signed_in(request))


@require_POST
def start(request: HttpRequest, essay_id: int) -> HttpResponse:
    user = signed_in(request)
    essay = get_object_or_404(Essay, pk=essay_id, owner=user)
    if refusal := jobs.refusal(user):
        return JsonResponse({"message": refusal}, status=403)
    form = CursorForm(request.POST)
    if not form.is_valid():
        return JsonResponse({"message": first_error(form)}, status=400)
    try:
        span = jobs.sentence_at(**form.cleaned_data)
        job = jobs.start_job(user, essay, span.of(form.cleaned_data["text"]))
    except InputError as mistake:
        return JsonResponse({"message": str(mistake)}, status=400)
    urls = {
        name: reverse(f"rewrites:{name}", args=[job.pk]) for name in ("watch", "cancel", "apply")
    }
    return JsonResponse({"start": span.start, "end": span.end, "urls": urls})


@require_POST
def watch(request: HttpRequest, job_id: int) -> HttpResponse:
    job = _own_job(request, job_id)
    if refusal := jobs.refusal(signed_in(request)):
        return JsonResponse({"message": refusal}, status=403)
    if job.state in UNFINISHED:
        jobs.watch(job)
    versions = [
        {"text": each["text"], "html": render_to_string("rewrites/version.html", each)}
        for each in job.versions
    ]
    return JsonResponse(
        {
            "finished": job.state not in UNFINISHED,
            "message": jobs.describe(job),
            "versions": versions,
            # Milliseconds until the page asks again. A long queue must not crowd out its worker.
            "pause": 1500 if job.state == State.WAITING else 250,
        }
    )


@require_POST
def cancel(request: HttpRequest, job_id: int) -> HttpResponse:
    job = _own_job(request, job_id)
    RewriteJob.objects.unfinished().filter(pk=job.pk).update(state=State.CANCELLED)
    return HttpResponse(status=204)


@require_POST
def apply(request: HttpRequest, job_id: int) -> HttpResponse:
    job = _own_job(request, job_id)
    form = ApplyForm(request.POST)
    if not form.is_valid() or (form.cleaned_data["rank"] or 0) >= len(job.versions):
        return HttpResponseBadRequest()
    job.applied_rank = form.cleaned_data["rank"]
    job.save(update_fields=["applied_rank"])
    return HttpResponse(status=204)
