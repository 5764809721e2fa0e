"""Results and exports. The statistics packages are imported on first use: they are slow to load."""

import base64
import io
from typing import TYPE_CHECKING

from django.http import FileResponse, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from paraphrase_engine.errors import InputError
from paraphrase_engine.spreadsheets import XLSX_TYPE
from prefer_web.accounts.access import signed_in
from prefer_web.core.refusals import refusal_shown
from prefer_web.studies.background import Question, identity_warning, questions_of
from prefer_web.studies.models import Dose, Study, Tool
from prefer_web.studies.scores.blindness import is_unblinded, reveal, reveal_refusal
from prefer_web.studies.scores.progress import progress_of
from prefer_web.studies.views.access import own_study

if TYPE_CHECKING:
    from prefer_web.studies.analysis.estimates import Summary
    from prefer_web.studies.analysis.results import PeriodSummary, Results

TABLE_TWO_LABELS = {
    "score": _("Score"),
    "rephrased": _("All phrases: rephrased"),
    "correct": _("All phrases: correct"),
    "correctness_rate": _("All phrases: correctness rate, %"),
    "targets_rephrased": _("Target phrases: rephrased"),
    "targets_correct": _("Target phrases: correct"),
    "targets_correctness_rate": _("Target phrases: correctness rate, %"),
}


def results(request: HttpRequest, slug: str) -> HttpResponse:
    study = own_study(request, slug)
    if not study.is_closed:
        return render(request, "studies/results.html", {"study": study})
    waiting = {"study": study, "progress": progress_of(study.panel)}
    try:
        reveal(study.panel, signed_in(request))
    except InputError as refusal:
        return render(request, "studies/results.html", waiting | {"hidden": refusal})
    from prefer_web.studies.analysis.conclusions import conclude
    from prefer_web.studies.analysis.plots import plots
    from prefer_web.studies.analysis.results import analyse
    from prefer_web.studies.dataset import gather

    records = gather(study)
    found, phases = analyse(records), list(study.phases.all())
    context = {
        **waiting,
        "results": found,
        "conclusions": conclude(found),
        # Lists, because a template would take an arm named "items" for the dictionary's method.
        "arms": [
            {
                "name": arm,
                "flow": found.flow.arms[arm],
                "scores": [
                    (phase, found.descriptives[arm][phase.kind], found.copied[arm][phase.kind])
                    for phase in phases
                ],
                "use": found.tool_use[arm],
                "extras": [(Tool(t).label, n) for t, n in found.tool_use[arm].extras.items()],
            }
            for arm in records.arms
        ],
        "table_2": [
            (TABLE_TWO_LABELS[name], list(arms.values())) for name, arms in found.table_2.items()
        ],
        "questionnaire": [(text, list(arms.values())) for text, arms in found.questionnaire],
        "top_score": records.score_levels - 1,
        "baseline": _baseline(study, found),
        "dose": _dose(found.period) if found.period else [],
        "plots": [
            (plot.description, base64.b64encode(plot.image("svg")).decode())
            for plot in plots(records, found)
        ],
    }
    return render(request, "studies/results.html", context)


def _baseline(study: Study, found: "Results") -> list[tuple[str, list[tuple[str, list[int]]]]]:
    """Answers in the students' own words are left to the export."""
    questions = [
        Question("class", gettext("Class"), []),
        *(q for q in questions_of(study) if q.choices),
    ]
    return [
        (
            question.text,
            [
                (dict(question.choices).get(answer, answer), list(arms.values()))
                for answer, arms in found.baseline[question.column].items()
            ],
        )
        for question in questions
    ]


def _dose(period: "PeriodSummary") -> list[tuple[str, list["Summary"]]]:
    rows = {
        gettext("Days with the arm’s help"): period.days,
        gettext("Days of use"): period.active_days,
        **{str(Dose.Kind(kind).label): arms for kind, arms in period.dose.items()},
    }
    return [(label, list(arms.values())) for label, arms in rows.items()]


def exports(request: HttpRequest, slug: str) -> HttpResponse:
    study, teacher = own_study(request, slug), signed_in(request)
    context = {
        "study": study,
        "hidden": reveal_refusal(study.panel, teacher),
        "unblinded": is_unblinded(study.panel, teacher),
        "has_background": bool(questions_of(study)),
        "identity_warning": identity_warning(study) if study.is_closed else "",
    }
    return render(request, "studies/export.html", context)


@require_POST
def download(request: HttpRequest, slug: str, kind: str) -> HttpResponseBase:
    study, with_names = own_study(request, slug), "with_names" in request.POST
    from prefer_web.studies.export.files import export

    with refusal_shown(request):
        content = export(
            study,
            kind,
            by=signed_in(request),
            with_names=with_names,
            with_background="without_background" not in request.POST,
        )
        return FileResponse(
            io.BytesIO(content),
            as_attachment=True,
            filename=f"{slug}{'-with-names' if with_names else ''}.{kind}",
            content_type=XLSX_TYPE if kind == "xlsx" else "application/zip",
        )
    return redirect("studies:export", slug)
