from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from paraphrase_engine.errors import InputError
from paraphrase_engine.library.builds.catalogue import CATALOGUE, EXAMPLES
from paraphrase_engine.library.builds.request import Request
from paraphrase_engine.library.builds.starter import STARTER
from paraphrase_engine.library.overview import overview
from prefer_web.accounts.access import require_admin
from prefer_web.library import jobs
from prefer_web.library.access import library_store
from prefer_web.library.forms import MAX_UPLOAD_BYTES, TOO_LARGE, OptionsForm, UploadForm
from prefer_web.library.labels import KINDS
from prefer_web.library.models import Job, State


def _on_offer() -> dict[str, Request]:
    """The catalogue and the starter sources, less those that the library has."""
    starter = [
        Request(name, title=each.title, licence=each.licence, credit=each.credit)
        for name, each in STARTER.items()
    ]
    present = library_store().manifest().sources
    return {
        entry.name: entry
        for entry in [*EXAMPLES, *CATALOGUE, *starter]
        if entry.name not in present
    }


def _job(request: HttpRequest, pk: int) -> Job:
    require_admin(request)
    return get_object_or_404(Job, pk=pk)


def add(request: HttpRequest) -> HttpResponse:
    require_admin(request)
    context = {
        "form": UploadForm(),
        "catalogue": _on_offer().values(),
        "max_bytes": MAX_UPLOAD_BYTES,
        "too_large": TOO_LARGE,
    }
    return render(request, "library/add.html", context)


@require_POST
def upload(request: HttpRequest) -> HttpResponse:
    """Answers htmx with the errors alone, so that the chosen files stay chosen."""
    require_admin(request)
    form = UploadForm(request.POST, request.FILES)
    if form.is_valid():
        try:
            job = jobs.submit(form.request(), form.cleaned_data["uploads"])
            return HttpResponseClientRedirect(job.get_absolute_url())
        except InputError as error:
            form.add_error("uploads", str(error))
    return render(request, "library/upload_errors.html", {"form": form})


@require_POST
def fetch(request: HttpRequest, name: str) -> HttpResponse:
    require_admin(request)
    if not (entry := _on_offer().get(name)):
        raise Http404
    return redirect(jobs.install(entry))


def _previewed_options(job: Job) -> dict[str, Any]:
    assumed = (job.preview or {}).get("code_page", "") if job.state == State.READY else ""
    return job.request | {"encoding": job.request["encoding"] or assumed}


def _doubts_encoding(job: Job) -> bool:
    preview = job.preview or {}
    messages = [job.error, *preview.get("skipped", ())]
    return bool(preview.get("code_page")) or any("encoding" in each for each in messages)


def _job_page(request: HttpRequest, job: Job, form: OptionsForm) -> HttpResponse:
    listings = overview(library_store())
    purpose, headings = KINDS[job.preview["kind"]] if job.preview else ("", [])
    context = {
        "job": job,
        "form": form,
        "doubts_encoding": _doubts_encoding(job),
        "purpose": purpose,
        "headings": headings,
        "listing": next((each for each in listings if each.name == job.request["name"]), None),
    }
    return render(request, "library/job.html", context)


def job_page(request: HttpRequest, pk: int) -> HttpResponse:
    job = _job(request, pk)
    return _job_page(request, job, OptionsForm(initial=_previewed_options(job)))


@require_POST
def approve(request: HttpRequest, pk: int) -> HttpResponse:
    """With settings that were changed but not yet used, there is a new preview first."""
    previewed = _previewed_options(job := _job(request, pk))
    if OptionsForm(previewed | request.POST.dict(), initial=previewed).has_changed():
        return retry(request, pk)
    jobs.approve(job)
    return redirect(job)


@require_POST
def cancel(request: HttpRequest, pk: int) -> HttpResponse:
    jobs.cancel(job := _job(request, pk))
    return redirect(job)


@require_POST
def retry(request: HttpRequest, pk: int) -> HttpResponse:
    job = _job(request, pk)
    form = OptionsForm(job.request | request.POST.dict())
    if not form.is_valid():
        return _job_page(request, job, form)
    jobs.retry(job, **form.cleaned_data)
    return redirect(job)


@require_POST
def discard(request: HttpRequest, pk: int) -> HttpResponse:
    jobs.discard(_job(request, pk))
    return redirect("library:index")
