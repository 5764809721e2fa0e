"""The teacher's side of a test: who is writing, extra time, and reopening."""

from collections import Counter
from typing import Any

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from paraphrase_engine.errors import InputError
from prefer_web.classes.models import Membership
from prefer_web.core.forms import checked
from prefer_web.core.refusals import refusal_shown
from prefer_web.studies.forms.design import ExtraTimeForm, ReopeningForm
from prefer_web.studies.models import Attempt, Phase, Study
from prefer_web.studies.participation.clock import extra_minutes, give_extra_time
from prefer_web.studies.participation.reopenings import reopen, reopening_refusal
from prefer_web.studies.treatment import fingerprints
from prefer_web.studies.views.access import own_study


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
    attempts = (
        Attempt.objects.filter(phase__study=study)
        .select_related("participant", "phase")
        .prefetch_related("reopenings")
        .annotate(rephrased=Count("answers", filter=Q(answers__attempted=True)))
        .order_by("pk")
    )
    sat = {(attempt.participant.student_id, attempt.phase_id): attempt for attempt in attempts}
    latest = {student: attempt for (student, _phase), attempt in sat.items()}
    states = Counter((phase, attempt.is_running) for (_student, phase), attempt in sat.items())
    first = {
        m.student_id: m for m in study.members.select_related("student", "classroom").reverse()
    }
    members = sorted(first.values(), key=lambda m: (m.class_name, str(m).casefold()))

    def test(student: int, phase: Phase) -> tuple[Attempt | None, int]:
        """With the extra time that it had, or will have."""
        if attempt := sat.get((student, phase.pk)):
            return attempt, attempt.extra_minutes
        return None, extra.get(student, 0) if study.is_open and not phase.is_over else 0

    return {
        "study": study,
        "agreed": len(agreed),
        "several_classes": study.classes.count() > 1,
        "phases": [(phase, states[phase.pk, True], states[phase.pk, False]) for phase in phases],
        "rows": [
            {
                "member": member,
                "agreed": member.student_id in agreed,
                "tests": [test(member.student_id, phase) for phase in phases],
                "latest": latest.get(member.student_id),
            }
            for member in members
        ],
    }


@require_POST
def extra_time(request: HttpRequest, slug: str) -> HttpResponse:
    study = own_study(request, slug)
    with refusal_shown(request):
        if study.is_closed:
            raise InputError(_("This study has ended."))
        given = checked(ExtraTimeForm(request.POST))
        member = get_object_or_404(study.members, pk=given["member"])
        give_extra_time(study, member.student, given["minutes"])
        _report_extra_time(request, study, member, given["minutes"])
    return redirect("studies:progress", slug)


def _end_of(attempt: Attempt) -> str:
    return date_format(timezone.localtime(attempt.deadline), "j M, H:i")


def _report_extra_time(
    request: HttpRequest, study: Study, member: Membership, minutes: int
) -> None:
    """Says which tests get it, and which do not."""
    sat = Attempt.objects.filter(phase__study=study, participant__student=member.student)
    attempts = {attempt.phase_id: attempt for attempt in sat}
    for phase in study.phases.all():
        attempt = attempts.get(phase.pk)
        values = {"name": member, "test": phase, "minutes": minutes}
        level = messages.WARNING
        if attempt and attempt.is_running:
            values["end"] = _end_of(attempt)
            if attempt.deadline == phase.closes_at:
                text = _("%(test)s: the test closes at %(end)s, so %(name)s must still stop then.")
            else:
                level, text = messages.SUCCESS, _("%(test)s: %(name)s now has until %(end)s.")
        elif attempt and attempt.started_at == max(each.started_at for each in sat):
            text = _("%(test)s: %(name)s has finished, so this changes nothing. Use Reopen.")
        elif attempt or phase.is_over:
            continue
        else:
            level, text = messages.SUCCESS, _("%(test)s: %(name)s gets %(minutes)d extra minutes.")
        messages.add_message(request, level, text % values)


def reopen_test(request: HttpRequest, slug: str, kind: str, member_id: int) -> HttpResponse:
    study = own_study(request, slug)
    member = get_object_or_404(study.members, pk=member_id)
    own = Attempt.objects.filter(phase__study=study, participant__student=member.student)
    with refusal_shown(request):
        attempt = own.filter(phase__kind=kind).first()
        if attempt is None:
            raise InputError(_("This student has no such test."))
        fingerprints.check_before(attempt.phase)
        if refusal := reopening_refusal(attempt):
            raise InputError(refusal)
        limit = attempt.phase.minutes + extra_minutes(study, member.student)
        taken = round(attempt.minutes_taken)
        unused = {"minutes": limit - taken} if taken < limit else {}
        form = ReopeningForm(request.POST or None, initial=unused)
        if not form.is_valid():
            context = {"member": member, "attempt": attempt, "limit": limit, "taken": taken}
            return render(request, "studies/reopen.html", context | {"study": study, "form": form})
        end = _end_of(reopen(attempt, **form.cleaned_data))
        messages.success(
            request,
            _("%(test)s: %(name)s can go on writing until %(end)s.")
            % {"test": attempt.phase, "name": member, "end": end},
        )
    return redirect("studies:progress", slug)
