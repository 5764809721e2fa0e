from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from prefer_web.accounts.access import require_teacher
from prefer_web.core.refusals import refusal_shown
from prefer_web.studies import designs
from prefer_web.studies.background import questions_of
from prefer_web.studies.forms.design import ArmFormSet, DesignForm, NewStudyForm
from prefer_web.studies.locks import locked
from prefer_web.studies.views.access import own_study


def create(request: HttpRequest) -> HttpResponse:
    teacher = require_teacher(request)
    form = NewStudyForm(teacher, request.POST or None)
    if not form.is_valid():
        context = {
            "form": form,
            "has_class": teacher.taught_classes.filter(archived=False).exists(),
        }
        return render(request, "studies/new.html", context)
    as_in_paper = "empty" not in request.POST
    study = designs.create_study(**form.cleaned_data, as_in_paper=as_in_paper)
    return redirect("studies:overview" if as_in_paper else "studies:design", study.slug)


def design(request: HttpRequest, slug: str) -> HttpResponse:
    study = own_study(request, slug)
    with locked(study):
        if not study.is_draft:
            context = {"study": study, "background": questions_of(study)}
            return render(request, "studies/design_frozen.html", context)
        form = DesignForm(request.POST or None, study, require_teacher(request))
        arms = ArmFormSet(request.POST or None, instance=study)
        if not all([form.is_valid(), arms.is_valid()]):
            return render(
                request, "studies/design.html", {"study": study, "form": form, "arms": arms}
            )
        form.save()
        arms.save()
    messages.success(request, _("The design is saved."))
    return redirect(study)


@require_POST
def open_study(request: HttpRequest, slug: str) -> HttpResponse:
    study = own_study(request, slug)
    with refusal_shown(request):
        designs.open_study(study)
        messages.success(request, _("The study is open. Students find it on their home page."))
    return redirect(study)


@require_POST
def close(request: HttpRequest, slug: str) -> HttpResponse:
    study = own_study(request, slug)
    with refusal_shown(request):
        designs.close_study(study)
        return redirect("studies:raters", slug)
    return redirect(study)


@require_POST
def delete(request: HttpRequest, slug: str) -> HttpResponse:
    study = own_study(request, slug)
    with refusal_shown(request):
        designs.delete_study(study)
        messages.success(request, _("The study is deleted."))
        return redirect("studies:list")
    return redirect(study)
