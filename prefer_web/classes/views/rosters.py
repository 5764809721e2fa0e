"""A class list's preview, and its import."""

from dataclasses import astuple
from typing import Any

from django.contrib import messages
from django.core import signing
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from paraphrase_engine.code_pages import WrongCodePage
from paraphrase_engine.errors import InputError
from prefer_web.accounts.access import signed_in
from prefer_web.accounts.models import User
from prefer_web.accounts.views.slips import show_slips
from prefer_web.classes.access import taught_class
from prefer_web.classes.enrolment import enrol
from prefer_web.classes.models import Classroom
from prefer_web.classes.rosters.entries import Entry, read_roster
from prefer_web.classes.rosters.forms import LayoutForm, RosterFile, RosterFileForm
from prefer_web.classes.rosters.matches import match_roster
from prefer_web.core.code_pages import assumption, misfit
from prefer_web.core.refusals import refusal_shown


@require_POST
def preview(request: HttpRequest, class_id: int) -> HttpResponse:
    classroom = taught_class(request, class_id)
    upload = RosterFileForm(request.POST, request.FILES)
    context = {"classroom": classroom, "upload": upload}
    if upload.is_valid():
        file = upload.cleaned_data["file"]
        try:
            context |= _read(classroom, signed_in(request), file, LayoutForm(request.POST)) | {
                "packed": file.packed()
            }
        except InputError as mistake:
            upload.add_error("file", str(mistake))
    return render(request, "classes/roster.html", context)


def _read(
    classroom: Classroom, teacher: User, file: RosterFile, layout: LayoutForm
) -> dict[str, Any]:
    chosen = layout.chosen()
    try:
        roster = read_roster(file.content, file.name, **chosen)
    except WrongCodePage as wrong:
        form = LayoutForm.asking_for_code_page(wrong.code_page, layout)
        return {"layout": form, "warnings": [misfit(wrong.code_page)]}
    matches = match_roster(classroom, roster.entries, by=teacher)
    code_page = roster.table.code_page
    rows = [astuple(entry) for entry in roster.entries]
    return {
        "layout": LayoutForm.showing(roster, chosen),
        "warnings": list(filter(None, [code_page and assumption(code_page), roster.warning])),
        "matches": matches,
        "doubtful": [match for match in matches if match.doubt],
        "joining": sum(not match.in_class for match in matches),
        "skipped": roster.skipped,
        "previewed": signing.dumps(rows, salt=f"roster {classroom.pk}", compress=True),
    }


@require_POST
def confirm(request: HttpRequest, class_id: int) -> HttpResponse:
    classroom = taught_class(request, class_id)
    try:
        rows = signing.loads(request.POST.get("previewed", ""), salt=f"roster {class_id}")
    except signing.BadSignature as error:
        raise Http404 from error
    overruled = set(request.POST.getlist("overruled"))
    with refusal_shown(request):
        if slips := enrol(
            classroom, [Entry(*row) for row in rows], overruled, by=signed_in(request)
        ):
            return show_slips(request, slips, classroom.get_absolute_url())
        messages.success(
            request, _("The class list is up to date. Everyone keeps their account and password.")
        )
        return redirect(classroom)
    return redirect("classes:classes")
