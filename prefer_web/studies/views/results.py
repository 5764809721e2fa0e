"""Results and exports. The statistics packages are imported on first use: they are slow to load."""

import base64
import io

from django.http import FileResponse, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from paraphrase_engine.errors import InputError
from paraphrase_engine.spreadsheets import XLSX_TYPE
from prefer_web.accounts.access import signed_in
from prefer_web.core.refusals import refusal_shown
from prefer_web.studies.dataset import gather
from prefer_web.studies.scores.blindness import is_unblinded, reveal, reveal_refusal
from prefer_web.studies.scores.progress import progress_of
from prefer_web.studies.views.access import own_study

TABLE_TWO_LABELS = {
    "score": _("Score, 0 to 4"),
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
                "scores": list(zip(phases, found.descriptives[arm].values(), strict=True)),
                "use": found.tool_use[arm],
            }
            for arm in records.arms
        ],
        "table_2": [
            (TABLE_TWO_LABELS[name], list(arms.values())) for name, arms in found.table_2.items()
        ],
        "questionnaire": [(text, list(arms.values())) for text, arms in found.questionnaire],
        "plots": [
            (plot.description, base64.b64encode(plot.image("svg")).decode())
            for plot in plots(records, found)
        ],
    }
    return render(request, "studies/results.html", context)


def exports(request: HttpRequest, slug: str) -> HttpResponse:
    study, teacher = own_study(request, slug), signed_in(request)
    context = {
        "study": study,
        "hidden": reveal_refusal(study.panel, teacher),
        "unblinded": is_unblinded(study.panel, teacher),
    }
    return render(request, "studies/export.html", context)


@require_POST
def download(request: HttpRequest, slug: str, kind: str) -> HttpResponseBase:
    study, with_names = own_study(request, slug), "with_names" in request.POST
    from prefer_web.studies.export.files import export

    with refusal_shown(request):
        content = export(study, kind, by=signed_in(request), with_names=with_names)
        return FileResponse(
            io.BytesIO(content),
            as_attachment=True,
            filename=f"{slug}{'-with-names' if with_names else ''}.{kind}",
            content_type=XLSX_TYPE if kind == "xlsx" else "application/zip",
        )
    return redirect("studies:export", slug)
