import base64
import re
from itertools import islice
from pathlib import PurePath

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from paraphrase_engine.code_pages import WrongCodePage
from paraphrase_engine.english.spans import Span
from paraphrase_engine.errors import InputError
from prefer_web.accounts.access import signed_in
from prefer_web.core.code_pages import CodePageField, assumption, misfit
from prefer_web.core.forms import checked
from prefer_web.core.highlights import cut
from prefer_web.writing.documents import MAX_UPLOAD_BYTES, read_document
from prefer_web.writing.essays import create_essay
from prefer_web.writing.models import MAX_TITLE_CHARACTERS

_EXCERPTS = 6
# Code pages agree on ASCII, so only these show whether the right one was chosen.
_IN_DOUBT = re.compile(r"[^\x00-\x7f]+")
_EXCERPT = re.compile(r"(?:(?<!\S).{0,40})?[^\x00-\x7f].{0,40}\S{0,20}")


class CodePageForm(forms.Form):
    """Carries a text file through the page that asks for its encoding, so nothing is stored."""

    code_page = CodePageField()
    name = forms.CharField(widget=forms.HiddenInput)
    content = forms.CharField(widget=forms.HiddenInput)

    def clean_content(self) -> bytes:
        try:
            return base64.b64decode(self.cleaned_data["content"], validate=True)
        except ValueError as error:
            raise forms.ValidationError(_("Choose the file again.")) from error


@require_POST
def open_file(request: HttpRequest) -> HttpResponse:
    try:
        if uploads := request.FILES.getlist("file"):
            return _open(request, uploads[0].name or "", uploads[0].read(MAX_UPLOAD_BYTES + 1))
        if "content" in request.POST:
            return _open(request, **checked(CodePageForm(request.POST)))
        raise InputError(_("Choose a file first."))
    except InputError as mistake:
        messages.error(request, str(mistake))
        response = redirect("writing:essays")
        return HttpResponseClientRedirect(response.url) if _is_trial(request) else response


def _is_trial(request: HttpRequest) -> bool:
    """Choosing an encoding shows how the text reads in it. Only the button opens the essay."""
    return "HX-Request" in request.headers


def _open(request: HttpRequest, name: str, content: bytes, code_page: str = "") -> HttpResponse:
    try:
        document = read_document(name, content, code_page)
    except WrongCodePage as wrong:
        return _ask_for_code_page(request, name, content, wrong.code_page, text=None)
    if document.code_page and (not code_page or _is_trial(request)):
        return _ask_for_code_page(request, name, content, document.code_page, document.text)
    title = PurePath(name).stem[:MAX_TITLE_CHARACTERS]
    essay = create_essay(signed_in(request), title=title, text=document.text)
    if document.left_out:
        messages.warning(request, document.left_out)
    return redirect(essay)


def _ask_for_code_page(
    request: HttpRequest, name: str, content: bytes, code_page: str, text: str | None
) -> HttpResponse:
    carried = {"name": name, "content": base64.b64encode(content).decode(), "code_page": code_page}
    excerpts = (match[0] for match in islice(_EXCERPT.finditer(text or ""), _EXCERPTS))
    context = {
        "form": CodePageForm(initial=carried),
        "name": name,
        "notice": misfit(code_page) if text is None else assumption(code_page),
        "excerpts": [
            cut(excerpt, (Span(*match.span()) for match in _IN_DOUBT.finditer(excerpt)))
            for excerpt in excerpts
        ],
    }
    return render(request, "writing/code_page.html", context)
