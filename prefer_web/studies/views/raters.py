"""A teacher's management of the raters of a study or a comparison."""

from typing import Any

from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from prefer_web.accounts.access import require_teacher, signed_in
from prefer_web.accounts.models import User
from prefer_web.accounts.passwords import reset_passwords
from prefer_web.accounts.views.slips import show_slips
from prefer_web.core.forms import checked
from prefer_web.core.refusals import refusal_shown
from prefer_web.studies.forms.scores import KnownRaterForm, NewRaterForm
from prefer_web.studies.models import Panel, Rater, Study
from prefer_web.studies.scores import panels
from prefer_web.studies.scores.progress import progress_of


def panel_context(panel: Panel, teacher: User) -> dict[str, Any]:
    """For studies/panel.html."""
    progress = progress_of(panel)
    return {
        "panel": panel,
        "progress": progress,
        "teacher_rates": any(rater.user_id == teacher.pk for rater in progress.active),
        "new_rater": NewRaterForm(),
        "known_rater": KnownRaterForm(),
    }


def _page_of(panel: Panel) -> str:
    if hasattr(panel, "study"):
        return reverse("studies:raters", args=[panel.study.slug])
    return panel.comparison.get_absolute_url()


def _own_panels(request: HttpRequest) -> QuerySet[Panel]:
    teacher = require_teacher(request)
    of_studies = Q(study__in=Study.objects.taught_by(teacher))
    return Panel.objects.filter(of_studies | Q(study=None, owner=teacher))


def _own_rater(request: HttpRequest, rater_id: int) -> Rater:
    return get_object_or_404(Rater, pk=rater_id, panel__in=_own_panels(request))


@require_POST
def add(request: HttpRequest, panel_id: int) -> HttpResponse:
    panel = get_object_or_404(_own_panels(request), pk=panel_id)
    with refusal_shown(request):
        if "username" not in request.POST:
            slip = panels.seat_new_rater(panel, checked(NewRaterForm(request.POST))["name"])
            return show_slips(request, [slip], _page_of(panel))
        panels.seat(panel, checked(KnownRaterForm(request.POST))["username"])
    return redirect(_page_of(panel))


@require_POST
def remove(request: HttpRequest, rater_id: int) -> HttpResponse:
    rater = _own_rater(request, rater_id)
    panels.retire(rater)
    return redirect(_page_of(rater.panel))


@require_POST
def reset_password(request: HttpRequest, rater_id: int) -> HttpResponse:
    rater = _own_rater(request, rater_id)
    if rater.user is None:
        raise Http404
    with refusal_shown(request):
        panels.check_may_reset(signed_in(request), rater.user)
        slips = reset_passwords([rater.user], by=signed_in(request))
        return show_slips(request, slips, _page_of(rater.panel))
    return redirect(_page_of(rater.panel))
