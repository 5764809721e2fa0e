from django.db.models import Q
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from prefer_web.accounts.access import require_teacher, signed_in
from prefer_web.assignments.models import Assignment, Draft, Work

_ASSIGNMENTS = Assignment.objects.select_related("classroom")
_DRAFTS = Draft.objects.select_related("work__assignment__classroom", "work__student")


def taught_assignment(request: HttpRequest, assignment_id: int) -> Assignment:
    teacher = require_teacher(request)
    return get_object_or_404(_ASSIGNMENTS, pk=assignment_id, classroom__teachers=teacher)


def given_assignment(request: HttpRequest, assignment_id: int) -> Assignment:
    """One that has opened in a class of the user's, or that they have begun."""
    user = signed_in(request)
    opened = Assignment.objects.opened().filter(classroom__members__student=user)
    given = Q(pk__in=opened.values("pk")) | Q(pk__in=user.works.values("assignment"))
    return get_object_or_404(_ASSIGNMENTS, given, pk=assignment_id)


def taught_draft(request: HttpRequest, draft_id: int) -> Draft:
    """Nobody marks their own work."""
    teacher = require_teacher(request)
    taught = Work.objects.taught_by(teacher).exclude(student=teacher)
    return get_object_or_404(_DRAFTS, pk=draft_id, work__in=taught)


def own_draft(request: HttpRequest, draft_id: int) -> Draft:
    return get_object_or_404(_DRAFTS, pk=draft_id, work__student=signed_in(request))


def readable_draft(request: HttpRequest, draft_id: int) -> Draft:
    own = _DRAFTS.filter(pk=draft_id, work__student=signed_in(request)).first()
    return own or taught_draft(request, draft_id)
