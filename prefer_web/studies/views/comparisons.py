"""Comparisons of ranking methods."""

import io

from django.db import transaction
from django.http import FileResponse, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from paraphrase_engine.errors import InputError
from paraphrase_engine.phrases.answers import Method
from paraphrase_engine.spreadsheets import XLSX_TYPE
from prefer_web.accounts.access import require_teacher, signed_in
from prefer_web.core.refusals import refusal_shown
from prefer_web.studies import tasks
from prefer_web.studies.comparisons.candidates import (
    create_comparison,
    phrases_to_score,
    waiting_for,
)
from prefer_web.studies.designs import paper_targets
from prefer_web.studies.forms.scores import PHRASE_SCORES, ComparisonForm, VerdictsForm
from prefer_web.studies.models import Comparison, Rater
from prefer_web.studies.randomisation import shuffled
from prefer_web.studies.scores.blindness import check_may_score, reveal, score_refusal
from prefer_web.studies.treatment.pins import current_versions, models_at_hand
from prefer_web.studies.views.access import own_seat
from prefer_web.studies.views.raters import panel_context


def _own(request: HttpRequest, comparison_id: int) -> Comparison:
    return get_object_or_404(Comparison, pk=comparison_id, panel__owner=require_teacher(request))


def _seat(request: HttpRequest, comparison_id: int) -> tuple[Comparison, Rater]:
    comparison = get_object_or_404(Comparison.objects.select_related("panel"), pk=comparison_id)
    return comparison, own_seat(request, comparison.panel)


def create(request: HttpRequest) -> HttpResponse:
    teacher = require_teacher(request)
    form = ComparisonForm(request.POST or None, initial={"phrases": "\n".join(paper_targets())})
    if form.is_valid():
        try:
            needs_models = Method.CONTEXT in form.cleaned_data["methods"]
            models = models_at_hand() if needs_models else {}
            pins = {"versions": current_versions(), "models": models}
        except InputError as obstacle:
            form.add_error(None, str(obstacle))
        else:
            comparison = create_comparison(teacher, pins=pins, **form.cleaned_data)
            tasks.fetch_suggestions.delay_on_commit(comparison.pk)
            return redirect(comparison)
    return render(request, "studies/comparison_new.html", {"form": form})


def show(request: HttpRequest, comparison_id: int) -> HttpResponse:
    comparison = _own(request, comparison_id)
    if not comparison.ready:
        context = {
            "comparison": comparison,
            "fetched": comparison.phrases.filter(fetched=True).count(),
        }
        return render(request, "studies/comparison.html", context)
    from prefer_web.studies.comparisons.table_one import table_one

    context = {"comparison": comparison, **panel_context(comparison.panel, signed_in(request))}
    try:
        reveal(comparison.panel, signed_in(request))
        context["table"] = table_one(comparison)
    except InputError as refusal:
        context["hidden"] = refusal
    return render(request, "studies/comparison.html", context)


@require_POST
def retry(request: HttpRequest, comparison_id: int) -> HttpResponse:
    comparison = _own(request, comparison_id)
    comparison.failure = ""
    comparison.save(update_fields=["failure"])
    tasks.fetch_suggestions.delay_on_commit(comparison.pk)
    return redirect(comparison)


@require_POST
def delete(request: HttpRequest, comparison_id: int) -> HttpResponse:
    _own(request, comparison_id).panel.delete()
    return redirect("studies:list")


def download(request: HttpRequest, comparison_id: int) -> HttpResponseBase:
    comparison = _own(request, comparison_id)
    from prefer_web.studies.comparisons.table_one import workbook

    with refusal_shown(request):
        if not comparison.ready:
            raise InputError(_("The suggestions are still being collected."))
        reveal(comparison.panel, signed_in(request), with_key=True)
        content, name = io.BytesIO(workbook(comparison)), f"comparison-{comparison.pk}.xlsx"
        return FileResponse(content, as_attachment=True, filename=name, content_type=XLSX_TYPE)
    return redirect(comparison)


def next_phrase(request: HttpRequest, comparison_id: int) -> HttpResponse:
    comparison, rater = _seat(request, comparison_id)
    if waiting := waiting_for(comparison, rater):
        return redirect("studies:score_phrase", comparison.pk, waiting[0])
    context = {"title": comparison, "ready": comparison.ready}
    if latest := rater.verdicts.values_list("candidate__phrase", flat=True).last():
        context["previous"] = f"{latest}/"
    return render(request, "studies/rated.html", context)


def score(request: HttpRequest, comparison_id: int, phrase_id: int) -> HttpResponse:
    comparison, rater = _seat(request, comparison_id)
    phrase = get_object_or_404(phrases_to_score(comparison), pk=phrase_id)
    if refusal := score_refusal(comparison.panel, signed_in(request)):
        return render(request, "studies/rated.html", {"title": comparison, "refusal": refusal})
    candidates = shuffled(phrase.candidates.all(), comparison.panel.seed, rater.number, phrase.pk)
    given = dict(rater.verdicts.filter(candidate__phrase=phrase).values_list("candidate", "score"))
    form = VerdictsForm(candidates, request.POST or None, given)
    if form.is_valid():
        with refusal_shown(request), transaction.atomic():
            check_may_score(comparison.panel, signed_in(request))
            for candidate, value in form.cleaned_data.items():
                rater.verdicts.update_or_create(candidate_id=candidate, defaults={"score": value})
        return redirect("studies:score", comparison.pk)
    total = phrases_to_score(comparison).count()
    own = rater.verdicts.filter(candidate__phrase=phrase).first()
    earlier = rater.verdicts.filter(pk__lt=own.pk) if own else rater.verdicts.all()
    context = {
        "comparison": comparison,
        "phrase": phrase,
        "form": form,
        "scale": PHRASE_SCORES,
        "total": total,
        "done": total - len(waiting_for(comparison, rater)),
        "previous": earlier.values_list("candidate__phrase", flat=True).last(),
    }
    return render(request, "studies/score.html", context)
