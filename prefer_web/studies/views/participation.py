"""A student's pages: consent, the timed tests, the questionnaire and withdrawal."""

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from prefer_web.accounts.access import signed_in
from prefer_web.core.forms import checked, first_error
from prefer_web.core.refusals import refusal_shown
from prefer_web.studies.background import questions_of
from prefer_web.studies.forms.participation import AnswersForm, BackgroundForm, QuestionnaireForm
from prefer_web.studies.models import Attempt, Participant, Study
from prefer_web.studies.participation import consent
from prefer_web.studies.participation.attempts import (
    MAX_ANSWER_CHARACTERS,
    StaleDraft,
    TestOver,
    attempts_of,
    finish_attempt,
    questionnaire_due,
    save_drafts,
    start_attempt,
    start_refusal,
)
from prefer_web.studies.participation.clock import extra_minutes, start_clock
from prefer_web.studies.treatment.fingerprints import check_before
from prefer_web.studies.views.access import offered_study, own_attempt, own_attempts


def home(request: HttpRequest, slug: str) -> HttpResponse:
    study, student = offered_study(request, slug), signed_in(request)
    participant = study.participants.filter(student=student).first()
    attempts = attempts_of(participant) if participant else {}
    extra = extra_minutes(study, student)
    context: dict[str, object] = {
        "study": study,
        "consent": study.consents.filter(student=student).first(),
        "participant": participant,
        "tests": [
            {
                "phase": phase,
                "minutes": phase.minutes + extra,
                "attempt": attempts.get(phase.kind),
                "refusal": start_refusal(study, phase, attempts),
            }
            for phase in study.phases.all()
        ],
        "questionnaire_due": participant and questionnaire_due(participant, attempts),
        "consent_text": study.consent_text,
        "treated": study.participants.in_treatment().filter(student=student).first(),
    }
    if participant and _background_due(study, participant):
        context["background"] = BackgroundForm(questions_of(study), None)
    return render(request, "studies/take_part.html", context)


def _background_due(study: Study, participant: Participant) -> bool:
    return study.is_open and participant.background is None and bool(questions_of(study))


@require_POST
def background(request: HttpRequest, slug: str) -> HttpResponse:
    study = offered_study(request, slug)
    participant = get_object_or_404(study.participants, student=signed_in(request))
    with refusal_shown(request):
        if _background_due(study, participant):
            answers = checked(BackgroundForm(questions_of(study), request.POST))
            given = {column: answer for column, answer in answers.items() if answer}
            Participant.objects.filter(pk=participant.pk).update(background=given)
            messages.success(request, _("Thank you for your answers."))
    return redirect("studies:take_part", slug)


@require_POST
def decide(request: HttpRequest, slug: str) -> HttpResponse:
    study = offered_study(request, slug)
    with refusal_shown(request):
        consent.decide(study, signed_in(request), agrees="agree" in request.POST)
    return redirect("studies:take_part", slug)


@require_POST
def withdraw(request: HttpRequest, slug: str) -> HttpResponse:
    consent.withdraw(offered_study(request, slug), signed_in(request))
    return redirect("studies:take_part", slug)


@require_POST
def start(request: HttpRequest, slug: str, kind: str) -> HttpResponse:
    study = offered_study(request, slug)
    phase = get_object_or_404(study.phases, kind=kind)
    with refusal_shown(request):
        if phase.is_open and not own_attempts(request, slug, kind).exists():
            check_before(phase)
        start_attempt(study, signed_in(request), kind)
        return redirect("studies:test", slug, kind)
    return redirect("studies:take_part", slug)


def test(request: HttpRequest, slug: str, kind: str) -> HttpResponse:
    attempt = own_attempt(request, slug, kind)
    if not attempt.is_running:
        return redirect("studies:take_part", slug)
    answers = attempt.answers.select_related("paragraph")
    context = {
        "study": attempt.phase.study,
        "phase": attempt.phase,
        "attempt": attempt,
        "tool": attempt.tool,
        "extras": attempt.aided_arm.extras if attempt.aided_arm else [],
        "longest_answer": MAX_ANSWER_CHARACTERS,
        "answers": [(answer.paragraph, answer.text, answer.accepted) for answer in answers],
    }
    return render(request, "studies/test.html", context)


def _standing(attempt: Attempt) -> dict[str, float]:
    seconds_left = attempt.seconds_left if attempt.is_running else 0
    return {"revision": attempt.revision, "seconds_left": seconds_left}


def clock(request: HttpRequest, slug: str, kind: str) -> HttpResponse:
    """A POST says that the page is ready."""
    attempt = get_object_or_404(own_attempts(request, slug, kind))
    if request.method == "POST" and attempt.loading:
        start_clock(attempt)
    return JsonResponse(_standing(attempt))


@require_POST
@transaction.atomic
def save(request: HttpRequest, slug: str, kind: str) -> HttpResponse:
    attempts = own_attempts(request, slug, kind).select_for_update(of=["self"], no_key=True)
    attempt, form = get_object_or_404(attempts), AnswersForm(request.POST)
    if not form.is_valid():
        return JsonResponse({"message": first_error(form)}, status=400)
    try:
        save_drafts(attempt, **form.cleaned_data)
    except StaleDraft:
        return JsonResponse(_standing(attempt), status=409)
    except TestOver:
        return JsonResponse({"seconds_left": 0}, status=404)
    if form.too_long:
        message = _("These answers are too long: %s. Your other answers are saved.")
        refusal = {"message": message % ", ".join(map(str, form.too_long))}
        return JsonResponse(_standing(attempt) | refusal, status=400)
    return JsonResponse(_standing(attempt))


@require_POST
def finish(request: HttpRequest, slug: str, kind: str) -> HttpResponse:
    finish_attempt(own_attempt(request, slug, kind))
    messages.success(request, _("Your answers are handed in. Thank you."))
    return HttpResponse(status=204)


def questionnaire(request: HttpRequest, slug: str) -> HttpResponse:
    study = offered_study(request, slug)
    participant = study.participants.filter(student=signed_in(request)).first()
    if participant is None:
        raise Http404
    if not questionnaire_due(participant, attempts_of(participant)):
        return redirect("studies:take_part", slug)
    form = QuestionnaireForm(study.statements, request.POST or None)
    if not form.is_valid():
        return render(request, "studies/questionnaire.html", {"study": study, "form": form})
    *agreement, comment = form.cleaned_data.values()
    Participant.objects.filter(pk=participant.pk).update(agreement=agreement, comment=comment)
    messages.success(request, _("Thank you for your answers."))
    return redirect("studies:take_part", slug)
