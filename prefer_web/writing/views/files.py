from pathlib import PurePath

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from paraphrase_engine.errors import InputError
from prefer_web.accounts.access import signed_in
from prefer_web.writing import documents
from prefer_web.writing.essays import create_essay
from prefer_web.writing.models import MAX_TITLE_CHARACTERS


@require_POST
def open_file(request: HttpRequest) -> HttpResponse:
    try:
        if not (uploads := request.FILES.getlist("file")):
            raise InputError(_("Choose a file first."))
        text = documents.read_document(uploads[0])
        title = PurePath(uploads[0].name or "").stem[:MAX_TITLE_CHARACTERS]
        return redirect(create_essay(signed_in(request), title=title, text=text))
    except InputError as mistake:
        messages.error(request, str(mistake))
        return redirect("writing:essays")
