import io

from django.contrib import messages
from django.http import FileResponse, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from paraphrase_engine.english.spans import WORD
from prefer_web.accounts.access import signed_in
from prefer_web.core.forms import first_error
from prefer_web.core.paging import page_of
from prefer_web.writing import documents
from prefer_web.writing.essays import (
    StaleRevision,
    create_sample_essay,
    restore_version,
    save_essay,
)
from prefer_web.writing.forms import DraftForm
from prefer_web.writing.models import MAX_TITLE_CHARACTERS, Essay


def own_essay(request: HttpRequest, essay_id: int) -> Essay:
    return get_object_or_404(Essay, pk=essay_id, owner=signed_in(request))


def essay_list(request: HttpRequest) -> HttpResponse:
    page = page_of(request, signed_in(request).essays.all())
    context = {"page": page, "max_upload_bytes": documents.MAX_UPLOAD_BYTES}
    return render(request, "writing/essays.html", context)


@require_POST
def create(request: HttpRequest) -> HttpResponse:
    return redirect(Essay.objects.create(owner=signed_in(request)))


@require_POST
def create_sample(request: HttpRequest) -> HttpResponse:
    return redirect(create_sample_essay(signed_in(request)))


def editor(request: HttpRequest, essay_id: int) -> HttpResponse:
    context = {"essay": own_essay(request, essay_id), "max_title_characters": MAX_TITLE_CHARACTERS}
    return render(request, "writing/editor.html", context)


@require_POST
def save(request: HttpRequest, essay_id: int) -> HttpResponse:
    essay = own_essay(request, essay_id)
    form = DraftForm(request.POST)
    if not form.is_valid():
        return JsonResponse({"message": first_error(form)}, status=400)
    try:
        return JsonResponse({"revision": save_essay(essay.pk, **form.cleaned_data)})
    except StaleRevision as stale:
        return JsonResponse({"revision": stale.revision}, status=409)


@require_POST
def delete(request: HttpRequest, essay_id: int) -> HttpResponse:
    own_essay(request, essay_id).delete()
    messages.success(request, _("The essay is deleted."))
    return redirect("writing:essays")


def download(request: HttpRequest, essay_id: int, kind: str) -> FileResponse:
    essay = own_essay(request, essay_id)
    if kind == "docx":
        content, content_type = documents.write_docx(essay.title, essay.text), documents.DOCX_TYPE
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
    restore_version(get_object_or_404(essay.versions, pk=version_id))
    messages.success(request, _("You went back to an earlier version. The newer text is kept too."))
    return redirect(essay)
