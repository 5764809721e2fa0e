"""A study as its students will see it, with working tools and nothing recorded."""

from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from prefer_web.studies.background import questions_of
from prefer_web.studies.forms.participation import BackgroundForm, QuestionnaireForm
from prefer_web.studies.models import Phase, Study, Tool
from prefer_web.studies.participation.attempts import MAX_ANSWER_CHARACTERS
from prefer_web.studies.participation.consent import full_text
from prefer_web.studies.treatment.pins import current_versions
from prefer_web.studies.views import tools
from prefer_web.studies.views.access import own_study
from prefer_web.writing.views.fragments import panel_fragment

_LAST_LOOKUP = "previewed look-up"


def consent(request: HttpRequest, slug: str) -> HttpResponse:
    study = own_study(request, slug)
    context = {"study": study, "preview": True, "consent_text": full_text(study)}
    if questions := questions_of(study):
        context["background"] = BackgroundForm(questions, None)
    if study.statements:
        context["questionnaire"] = QuestionnaireForm(study.statements, None)
    return render(request, "studies/take_part.html", context)


def test(request: HttpRequest, slug: str, arm_id: int) -> HttpResponse:
    """The arm's post-test on form B. Arm 0 stands for the pre-test, on form A."""
    study = own_study(request, slug)
    arm = get_object_or_404(study.arms, pk=arm_id) if arm_id else None
    paragraphs = study.paragraphs.filter(form="B" if arm else "A")
    aided = arm if study.aided_post_test else None
    context = {
        "study": study,
        "preview": True,
        "phase": study.phases.get(kind=Phase.Kind.POST if arm else Phase.Kind.PRE),
        "tool": aided.tool if aided else Tool.NONE,
        "extras": aided.extras if aided else [],
        "longest_answer": MAX_ANSWER_CHARACTERS,
        "answers": [
            (paragraph, paragraph.text if study.prefilled else "", []) for paragraph in paragraphs
        ],
    }
    return render(request, "studies/test.html", context)


def _pins(study: Study) -> dict[str, Any]:
    """Until the study opens: today's library, and the workers' own models."""
    if study.is_open and study.pins:
        return study.pins
    return {"versions": current_versions(), "models": {}}


@require_POST
@panel_fragment
def look_up(request: HttpRequest, slug: str, arm_id: int, number: int) -> HttpResponse:
    study = own_study(request, slug)
    method = get_object_or_404(study.arms, pk=arm_id).ranking_method or study.method
    reply, _report = tools.ask_prefer(request, _pins(study), method)
    request.session[_LAST_LOOKUP] = [reply.phrase, [offer["text"] for offer in reply.offers]]
    return tools.show_suggestions(request, reply, "used/", source=0)


@panel_fragment
def evidence(request: HttpRequest, slug: str, arm_id: int, rank: int) -> HttpResponse:
    study = own_study(request, slug)
    phrase, offers = request.session.get(_LAST_LOOKUP, ["", []])
    language = study.classroom.first_language
    return tools.show_evidence(request, _pins(study), phrase, offers, rank, language)


@require_POST
@panel_fragment
def thesaurus(request: HttpRequest, slug: str, arm_id: int) -> HttpResponse:
    _phrase, meanings, _report = tools.ask_thesaurus(request, _pins(own_study(request, slug)))
    return render(request, "studies/synonyms.html", {"meanings": meanings})


def link(request: HttpRequest, slug: str, arm_id: int) -> HttpResponse:
    arm = get_object_or_404(own_study(request, slug).arms, pk=arm_id, tool=Tool.LINK)
    return HttpResponseRedirect(arm.link)
