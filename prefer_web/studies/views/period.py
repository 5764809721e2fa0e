"""The thesaurus and the link in the ordinary editor, for the arms that have them."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from prefer_web.accounts.access import signed_in
from prefer_web.studies.models import Arm, Dose, Tool
from prefer_web.studies.treatment import doses
from prefer_web.studies.treatment.fingerprints import note
from prefer_web.studies.treatment.period import arm_in, own_tool_in
from prefer_web.studies.views.tools import ask_thesaurus
from prefer_web.writing.help import help_for
from prefer_web.writing.views.essays import own_essay
from prefer_web.writing.views.fragments import panel_fragment


def _arm_with(request: HttpRequest, essay_id: int, tool: Tool) -> Arm:
    allowed = help_for(signed_in(request), own_essay(request, essay_id))
    if (arm := arm_in(allowed)) and own_tool_in(allowed) == tool:
        return arm
    raise PermissionDenied(_("You do not have this help here now. Please reload the page."))


@require_POST
@panel_fragment
def thesaurus(request: HttpRequest, essay_id: int) -> HttpResponse:
    study = _arm_with(request, essay_id, Tool.THESAURUS).study
    _phrase, meanings, report = ask_thesaurus(request, study.pins)
    note(study, Tool.THESAURUS, report)
    doses.count(signed_in(request).pk, Dose.Kind.LOOKUPS)
    return render(request, "studies/synonyms.html", {"meanings": meanings})


def link(request: HttpRequest, essay_id: int) -> HttpResponse:
    arm = _arm_with(request, essay_id, Tool.LINK)
    doses.count(signed_in(request).pk, Dose.Kind.LOOKUPS)
    return HttpResponseRedirect(arm.link)
