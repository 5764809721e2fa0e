import io
from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import FileResponse, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from paraphrase_engine.english.spans import WORD
from paraphrase_engine.office.word.writer import DOCX_TYPE, write_docx
from prefer_web.accounts.access import signed_in
from prefer_web.core.forms import first_error
from prefer_web.core.paging import page_of
from prefer_web.core.refusals import refusal_shown
from prefer_web.writing import documents, storage
from prefer_web.writing.essays import (
    StaleRevision,
    create_essay,
    create_sample_essay,
    restore_version,
    save_essay,
)
from prefer_web.writing.forms import EssayForm
from prefer_web.writing.help import help_for
from prefer_web.writing.models import MAX_TITLE_CHARACTERS, Essay

# Filled by the apps above. Each may give a template that extends the editor's, and its context.
frames: list[Callable[[Essay], tuple[str, dict[str, Any]] | None]] = []


def own_essay(request: HttpRequest, essay_id: int) -> Essay:
    return get_object_or_404(Essay, pk=essay_id, owner=signed_in(request))


def essay_list(request: HttpRequest) -> HttpResponse:
    page = page_of(request, signed_in(request).essays.all())
    context = {"page": page, "max_upload_bytes": documents.MAX_UPLOAD_BYTES}
    return render(request, "writing/essays.html", context)


@require_POST
def create(request: HttpRequest) -> HttpResponse:
    with refusal_shown(request):
        return redirect(create_essay(signed_in(request)))
    return redirect("writing:essays")


@require_POST
def create_sample(request: HttpRequest) -> HttpResponse:
    with refusal_shown(request):
        return redirect(create_sample_essay(signed_in(request)))
    return redirect("writing:essays")


def editor(request: HttpRequest, essay_id: int) -> HttpResponse:
    essay = own_essay(request, essay_id)
    context = {
        "essay": essay,
        "help": help_for(signed_in(request), essay),
        "max_title_characters": MAX_TITLE_CHARACTERS,
    }
    framed = filter(None, (frame(essay) for frame in frames))
    template, more = next(framed, ("writing/editor.html", {}))
    return render(request, template, context | more)


@require_POST
def save(request: HttpRequest, essay_id: int) -> HttpResponse:
    essay = own_essay(request, essay_id)
    form = EssayForm(request.POST)
    if not form.is_valid():
        return JsonResponse({"message": first_error(form)}, status=400)
    try:
        revision, level = save_essay(essay, **form.cleaned_data)
    except StaleRevision as stale:
        return JsonResponse({"revision": stale.revision, "title": stale.title}, status=409)
    except storage.StorageFull:
        message = _("There is no room for this text. Keep this page open, or download the essay.")
        return JsonResponse({"message": message, "storage": storage.Level.FULL}, status=413)
    warning = {} if level == storage.Level.ROOMY else {"storage": level}
    return JsonResponse({"revision": revision, **warning})


@require_GET
def state(request: HttpRequest, essay_id: int) -> HttpResponse:
    """What is stored, for a window that asks whether its revision is still the newest."""
    essay = own_essay(request, essay_id)
    behind = str(essay.revision) != request.GET.get("revision")
    draft = {"title": essay.title, "text": essay.text} if behind else {}
    return JsonResponse({"revision": essay.revision, **draft})


@require_POST
def delete(request: HttpRequest, essay_id: int) -> HttpResponse:
    own_essay(request, essay_id).delete()
    storage.freed(signed_in(request).pk)
    messages.success(request, _("The essay is deleted."))
    return redirect("writing:essays")


def download(request: HttpRequest, essay_id: int, kind: str) -> FileResponse:
    essay = own_essay(request, essay_id)
    if kind == "docx":
        content, content_type = write_docx(essay.title, essay.text), DOCX_TYPE
    else:
        content, content_type = essay.text.encode(), "text/plain; charset=utf-8"
    name = " ".join(WORD.findall(str(essay))) or "essay"
    return FileResponse(
        io.BytesIO(content),
        as_attachment=True,
        filename=f"{name}.{kind}",
        content_type=content_type,
    )


def versions(request: HttpRequest, essay_id: int) -> HttpResponse:
    essay = own_essay(request, essay_id)
    page = page_of(request, essay.versions.all(), size=15)
    return render(request, "writing/versions.html", {"essay": essay, "page": page})


@require_POST
def restore(request: HttpRequest, essay_id: int, version_id: int) -> HttpResponse:
    essay = own_essay(request, essay_id)
    with refusal_shown(request):
        restore_version(get_object_or_404(essay.versions, pk=version_id))
        message = _("You went back to an earlier version. The newer text is kept too.")
        messages.success(request, message)
    return redirect(essay)
