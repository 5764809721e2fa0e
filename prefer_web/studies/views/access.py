from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from prefer_web.accounts.access import require_teacher, signed_in
from prefer_web.studies.models import Attempt, Panel, Rater, Study


def own_study(request: HttpRequest, slug: str) -> Study:
    studies = Study.objects.taught_by(require_teacher(request))
    return get_object_or_404(studies.select_related("classroom", "panel", "period"), slug=slug)


def offered_study(request: HttpRequest, slug: str) -> Study:
    studies = Study.objects.offered_to(signed_in(request))
    return get_object_or_404(studies.select_related("period"), slug=slug)


def own_attempts(request: HttpRequest, slug: str, kind: str) -> QuerySet[Attempt]:
    """One row at most, without the joins that the frequent saves cannot afford."""
    return Attempt.objects.filter(
        phase__study__slug=slug, phase__kind=kind, participant__student=signed_in(request)
    )


def own_attempt(request: HttpRequest, slug: str, kind: str) -> Attempt:
    attempts = own_attempts(request, slug, kind)
    return get_object_or_404(attempts.select_related("phase__study", "participant__arm"))


def own_seat(request: HttpRequest, panel: Panel) -> Rater:
    if seat := panel.raters.filter(user=signed_in(request), retired=False).first():
        return seat
    raise Http404
