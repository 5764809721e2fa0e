"""The teacher's side of a sitting: times, progress and extra time."""

from collections import Counter
from typing import Any

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from prefer_web.core.forms import checked
from prefer_web.core.refusals import refusal_shown
from prefer_web.studies.designs import FORMS, design_faults
from prefer_web.studies.forms.design import ExtraTimeForm, ScheduleForm
from prefer_web.studies.models import Attempt, Study
from prefer_web.studies.participation.attempts import give_extra_time, set_times
from prefer_web.studies.views.access import own_study


def overview(request: HttpRequest, slug: str) -> HttpResponse:
    study = own_study(request, slug)
    paragraphs = list(study.paragraphs.all())
    targets = {
        form: [len(p.target_offsets) for p in paragraphs if p.form == form] for form in FORMS
    }
    context = {
        "study": study,
        "faults": design_faults(study) if study.is_draft else [],
        "forms": [(form, len(counts), sum(counts)) for form, counts in targets.items()],
        "phases": [
            (phase, ScheduleForm(initial=vars(phase), prefix=phase.kind))
            for phase in study.phases.all()
        ],
        "zone": timezone.get_current_timezone_name(),
    }
    return render(request, "studies/overview.html", context)


@require_POST
def schedule(request: HttpRequest, slug: str, kind: str) -> HttpResponse:
    study = own_study(request, slug)
    phase, now = get_object_or_404(study.phases, kind=kind), timezone.now()
    with refusal_shown(request):
        if "open_now" in request.POST:
            times = {"opens_at": now, "closes_at": None if phase.is_over else phase.closes_at}
        elif "close_now" in request.POST:
            times = {"opens_at": phase.opens_at, "closes_at": now}
        else:
            times = checked(ScheduleForm(request.POST, prefix=kind))
        set_times(phase, **times)
    return redirect(study)


def progress(request: HttpRequest, slug: str) -> HttpResponse:
    study = own_study(request, slug)
    template = (
        "studies/progress_table.html"
        if "HX-Request" in request.headers
        else "studies/progress.html"
    )
    return render(request, template, _progress(study))


def _progress(study: Study) -> dict[str, Any]:
    """No arms, and no telling a refusal or a withdrawal from not having answered."""
    phases = list(study.phases.all())
    agreed = set(study.participants.values_list("student", flat=True))
    extra = dict(study.extra_times.values_list("student", "minutes"))
    attempts = Attempt.objects.filter(phase__study=study).select_related("participant")
    attempts = attempts.annotate(rephrased=Count("answers", filter=Q(answers__attempted=True)))
    sat = {(attempt.participant.student_id, attempt.phase_id): attempt for attempt in attempts}
    states = Counter((phase, attempt.is_running) for (_student, phase), attempt in sat.items())
    members = sorted(
        study.classroom.members.select_related("student"), key=lambda m: str(m).casefold()
    )
    return {
        "study": study,
        "agreed": len(agreed),
        "phases": [(phase, states[phase.pk, True], states[phase.pk, False]) for phase in phases],
        "rows": [
            {
                "member": member,
                "agreed": member.student_id in agreed,
                "extra": extra.get(member.student_id),
                "attempts": [sat.get((member.student_id, phase.pk)) for phase in phases],
            }
            for member in members
        ],
    }


@require_POST
def extra_time(request: HttpRequest, slug: str) -> HttpResponse:
    study = own_study(request, slug)
    with refusal_shown(request):
        given = checked(ExtraTimeForm(request.POST))
        member = get_object_or_404(study.classroom.members, pk=given["member"])
        give_extra_time(study, member.student, given["minutes"])
        messages.success(
            request,
            _("%(name)s gets %(minutes)d extra minutes in each test.")
            % {"name": member, "minutes": given["minutes"]},
        )
    return redirect("studies:progress", slug)
