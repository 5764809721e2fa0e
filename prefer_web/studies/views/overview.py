"""A study's first page: when its tests open and close, and whether its help has changed."""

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
from prefer_web.studies.forms.design import ScheduleForm
from prefer_web.studies.models import Attempt, Phase
from prefer_web.studies.participation.clock import set_times
from prefer_web.studies.treatment import fingerprints
from prefer_web.studies.views.access import own_study


def overview(request: HttpRequest, slug: str) -> HttpResponse:
    study = own_study(request, slug)
    paragraphs = list(study.paragraphs.all())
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
        "zone": timezone.get_current_timezone_name(),
    }
    return render(request, "studies/overview.html", context)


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
