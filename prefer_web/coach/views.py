from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import Count
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from paraphrase_engine.errors import InputError
from prefer_web.accounts.access import signed_in
from prefer_web.coach import attempts, reviews
from prefer_web.coach.forms import AttemptForm, SourceForm
from prefer_web.coach.marks import Marks
from prefer_web.coach.models import Attempt, Exercise
from prefer_web.coach.reports import Wait, whole_report
from prefer_web.coach.sources import Source, source_of
from prefer_web.core.forms import checked
from prefer_web.core.paging import page_of
from prefer_web.writing import storage
from prefer_web.writing.help import help_for
from prefer_web.writing.models import Essay


def exercises(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    allowed = help_for(user)
    form = SourceForm(request.POST or None)
    if form.is_valid():
        try:
            source = Source(**form.cleaned_data, protected=allowed.require("coach").protected)
            return redirect(attempts.new_exercise(user, source))
        except (InputError, PermissionDenied) as refusal:
            form.add_error(None, str(refusal))
    pasted = user.exercises.filter(essay=None).annotate(tries=Count("attempts")).order_by("-pk")
    context = {"form": form, "page": page_of(request, pasted), "refusal": allowed.refusal("coach")}
    return render(request, "coach/exercises.html", context)


def _pasted(request: HttpRequest, exercise_id: int) -> Exercise:
    return get_object_or_404(signed_in(request).exercises, pk=exercise_id, essay=None)


def exercise(request: HttpRequest, exercise_id: int) -> HttpResponse:
    """A refusal shows above the box, so that what was typed stays."""
    chosen = _pasted(request, exercise_id)
    refusal, newest = help_for(chosen.owner).refusal("coach"), chosen.attempts.last()
    form = AttemptForm(request.POST or None, initial={"text": newest and newest.text})
    if form.is_valid() and not refusal:
        try:
            attempts.record(chosen, form.cleaned_data["text"])
            return redirect(f"{chosen.get_absolute_url()}#coach")
        except InputError as full:
            form.add_error(None, str(full))
    context = {"exercise": chosen, "form": form, "refusal": refusal}
    shown = attempts.shown(newest) if newest and not refusal else {}
    return render(request, "coach/exercise.html", context | shown)


@require_POST
def delete(request: HttpRequest, exercise_id: int) -> HttpResponse:
    _pasted(request, exercise_id).delete()
    storage.freed(signed_in(request).pk)
    messages.success(request, _("The source and your attempts are deleted."))
    return redirect("coach:exercises")


def _own_attempt(request: HttpRequest, attempt_id: int) -> Attempt:
    own = Attempt.objects.filter(exercise__owner=signed_in(request)).select_related("exercise")
    return get_object_or_404(own, pk=attempt_id)


def attempt(request: HttpRequest, attempt_id: int) -> HttpResponse:
    chosen = _own_attempt(request, attempt_id)
    help_for(signed_in(request), chosen.exercise.essay).require("coach")
    return render(request, "coach/attempt.html", attempts.shown(chosen))


@require_POST
def check_essay(request: HttpRequest, essay_id: int) -> HttpResponse:
    essay = get_object_or_404(Essay, pk=essay_id, owner=signed_in(request))
    if (source := source_of(essay)) is None:
        raise Http404
    if refusal := help_for(essay.owner, essay).refusal("coach"):
        return _message(request, refusal, 403)
    try:
        text = checked(AttemptForm(request.POST))["text"]
        made = attempts.record(attempts.exercise_of(essay, source), text)
    except InputError as mistake:
        return _message(request, str(mistake), 400)
    return render(request, "coach/result.html", attempts.shown(made))


@require_POST
def read_attempt(request: HttpRequest, attempt_id: int) -> HttpResponse:
    chosen = _own_attempt(request, attempt_id)
    if refusal := help_for(signed_in(request), chosen.exercise.essay).refusal("coach"):
        return _message(request, refusal, 403)
    if wait := attempts.finish(chosen):
        return render(request, "coach/wait.html", {"attempt": chosen, "wait": wait})
    return _whole(request, attempts.shown(chosen))


@require_POST
def read_review(request: HttpRequest) -> HttpResponse:
    ticket = request.POST.get("ticket", "")
    source, text = reviews.redeem(signed_in(request), ticket)
    answer = whole_report(source, text)
    if isinstance(answer, Wait):
        return render(request, "coach/wait.html", {"ticket": ticket, "wait": answer})
    return _whole(request, {"marks": Marks(source, text, answer)})


def _whole(request: HttpRequest, context: dict[str, Any]) -> HttpResponse:
    """Takes the place of the whole result, and not only of the line that waited."""
    response = render(request, "coach/result.html", context)
    response["HX-Retarget"], response["HX-Reswap"] = "closest .coach-result", "innerHTML"
    return response


def _message(request: HttpRequest, message: str, status: int) -> HttpResponse:
    response = render(request, "coach/message.html", {"message": message}, status=status)
    response["Prefer-Message"] = "true"
    return response
