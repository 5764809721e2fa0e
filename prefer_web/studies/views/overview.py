"""A study's first page: when its tests open and close, and whether its help has changed."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from paraphrase_engine.errors import InputError
from prefer_web.core.forms import checked, storable
from prefer_web.core.refusals import refusal_shown
from prefer_web.studies.designs import FORMS, design_faults
from prefer_web.studies.forms.design import PeriodForm, ScheduleForm
from prefer_web.studies.models import Attempt, Phase, Study
from prefer_web.studies.participation.attempts import stratum_of
from prefer_web.studies.participation.clock import set_times
from prefer_web.studies.treatment import fingerprints
from prefer_web.studies.treatment.period import set_period, withheld_help
from prefer_web.studies.views.access import own_study

# Between the pre-test and the post-test.
CORRELATIONS = (0.3, 0.5, 0.7)


def overview(request: HttpRequest, slug: str) -> HttpResponse:
    study = own_study(request, slug)
    paragraphs, period = list(study.paragraphs.all()), study.treatment_period
    targets = {
        form: [len(p.target_offsets) for p in paragraphs if p.form == form] for form in FORMS
    }
    context = {
        "study": study,
        "obstacle": fingerprints.check(study),
        "changes": fingerprints.pending_changes(study) if study.is_open else [],
        "post_tests": study.phases.get(kind=Phase.Kind.POST).attempts.count(),
        "faults": design_faults(study) if study.is_draft else [],
        "forms": [(form, len(counts), sum(counts)) for form, counts in targets.items()],
        "phases": [
            (phase, ScheduleForm(initial=vars(phase), prefix=phase.kind), _writers(phase))
            for phase in study.phases.all()
        ],
        "period": period,
        "period_form": period and PeriodForm(initial=vars(period), prefix="period"),
        "withheld": withheld_help(study),
        "prospects": _prospects(study) if study.is_draft else None,
        "zone": timezone.get_current_timezone_name(),
    }
    return render(request, "studies/overview.html", context)


def _prospects(study: Study) -> dict[str, Any]:
    """The smallest effects to be found if all the students finish, and if four in five do."""
    # scipy is slow to load.
    from prefer_web.studies.analysis.power import detectable_effect

    classes, arms = list(study.classes.all()), study.arms.count()
    members = {each.student_id: each for each in study.members.reverse()}.values()
    strata = len({stratum_of(study, classes, each) for each in members})
    rows = [
        (students, [detectable_effect(students, arms, strata, r) for r in CORRELATIONS])
        for students in (len(members), len(members) * 4 // 5)
        if arms > 1
    ]
    return {
        "students": len(members),
        "correlations": CORRELATIONS,
        "rows": [(students, effects) for students, effects in rows if all(effects)],
    }


@require_POST
def schedule_period(request: HttpRequest, slug: str) -> HttpResponse:
    study, now = own_study(request, slug), timezone.now()
    with refusal_shown(request):
        if (period := study.treatment_period) is None:
            raise InputError(_("This study has no treatment period."))
        if "start_now" in request.POST:
            times = {"starts_at": now, "ends_at": period.ends_at if period.has_begun else None}
        elif "end_now" in request.POST:
            times = {"starts_at": period.starts_at, "ends_at": now}
        else:
            times = checked(PeriodForm(request.POST, prefix="period"))
            if times["ends_at"] and times["ends_at"] <= now:
                raise InputError(_("That end has passed. To end the period, choose End now."))
        set_period(study, **times)
    return redirect(study)


@require_POST
def changed_help(request: HttpRequest, slug: str) -> HttpResponse:
    study = own_study(request, slug)
    with refusal_shown(request):
        if not study.is_open:
            raise InputError(_("This study is not open."))
        if "agree" in request.POST:
            fingerprints.agree(study, map(storable, request.POST.getlist("digest")))
        else:
            fingerprints.check_afresh(study)
        if study.is_held:
            raise InputError(_("The help still differs, so tests cannot start yet."))
        messages.success(request, _("Tests can start again."))
    return redirect(study)


def _writers(phase: Phase) -> int:
    return Attempt.objects.running().filter(phase=phase).count()


@require_POST
def schedule(request: HttpRequest, slug: str, kind: str) -> HttpResponse:
    study = own_study(request, slug)
    phase, now = get_object_or_404(study.phases, kind=kind), timezone.now()
    with refusal_shown(request):
        if "open_now" in request.POST:
            fingerprints.check(study)
            if study.is_held:
                raise InputError(_("The test was not opened. First decide on the changed help."))
            times = {"opens_at": now, "closes_at": None if phase.is_over else phase.closes_at}
        elif "close_now" in request.POST:
            times = {"opens_at": phase.opens_at, "closes_at": now}
        else:
            return _save_times(request, phase)
        set_times(phase, **times)
    return redirect(study)


def _save_times(request: HttpRequest, phase: Phase) -> HttpResponse:
    form = ScheduleForm(request.POST, prefix=phase.kind)
    times, now = checked(form), timezone.now()
    passed, writers = times["closes_at"] and times["closes_at"] <= now, _writers(phase)
    closes = passed and (writers or not phase.is_over)
    # The confirmation names its time, so that a time which was changed there is judged afresh.
    if closes and request.POST.get("confirmed") != times["closes_at"].isoformat():
        context = {"study": phase.study, "phase": phase, "form": form, "writers": writers}
        return render(request, "studies/past_closing.html", context | times)
    if (shortened := set_times(phase, **times)) and not closes:
        warning = ngettext(
            "%(count)d running test now ends early, at %(end)s.",
            "%(count)d running tests now end early, at %(end)s.",
            len(shortened),
        )
        end = date_format(timezone.localtime(shortened[0].deadline), "j M, H:i")
        messages.warning(request, warning % {"count": len(shortened), "end": end})
    return redirect(phase.study)
