"""Commenting on a draft, marking it and returning it."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from paraphrase_engine.errors import InputError
from prefer_web.accounts.access import require_teacher, signed_in
from prefer_web.assignments import feedback, limits, readings
from prefer_web.assignments.forms import MarkingForm, ReturnForm
from prefer_web.assignments.models import Draft, Marking, Work
from prefer_web.assignments.standings import in_name_order
from prefer_web.assignments.templatetags.points import points
from prefer_web.assignments.views.access import taught_assignment, taught_draft
from prefer_web.core.forms import checked
from prefer_web.core.refusals import refusal_shown
from prefer_web.writing.hand_ins import helped_spans


def work(request: HttpRequest, work_id: int) -> HttpResponse:
    found = get_object_or_404(Work.objects.taught_by(require_teacher(request)), pk=work_id)
    return redirect(found.drafts.last() or found.assignment)


def draft(request: HttpRequest, found: Draft) -> HttpResponse:
    assignment, marking = found.work.assignment, feedback.marking_of(found)
    pile = [(member, work) for member, work in in_name_order(assignment) if work]
    place = [work.pk for _member, work in pile].index(found.work_id)
    earlier = found.work.drafts.filter(number__lt=found.number, feedback__isnull=False).last()
    context = {
        "assignment": assignment,
        "source": limits.source_of(assignment),
        "draft": found,
        "drafts": list(found.work.drafts.defer("text", "accepted")),
        "member": pile[place][0],
        "place": place + 1,
        "pile_size": len(pile),
        "previous": pile[place - 1] if place else None,
        "next": pile[place + 1] if place + 1 < len(pile) else None,
        "marking": _for_the_page(marking),
        "returned": getattr(found, "feedback", None),
        "status": _status(marking),
        "earlier": earlier and readings.Reading(earlier, earlier.feedback),
        "left_behind": feedback.left_behind(found),
        "helped": helped_spans(found),
        "bank": signed_in(request).saved_comments.all(),
    }
    return render(request, "assignments/marking.html", context)


def _for_the_page(marking: Marking) -> dict[str, Any]:
    rubric = marking.draft.work.assignment.rubric
    given = (marking.scores or [None] * len(rubric)) if rubric else [marking.mark]
    return {
        "revision": marking.revision,
        "comments": marking.comments,
        "general": marking.general,
        "points": [points(each) for each in given],
    }


def _status(marking: Marking) -> str:
    if feedback.is_returned(marking):
        return "returned"
    return "changed" if hasattr(marking.draft, "feedback") else "private"


@require_POST
def save(request: HttpRequest, draft_id: int) -> HttpResponse:
    found = taught_draft(request, draft_id)
    try:
        said = checked(MarkingForm(request.POST, found))
        marking = feedback.save_marking(found, signed_in(request), **said)
    except feedback.StaleMarking as stale:
        return JsonResponse(_for_the_page(stale.marking), status=409)
    except InputError as refusal:
        return JsonResponse({"message": str(refusal)}, status=400)
    return JsonResponse({"revision": marking.revision, "status": _status(marking)})


@require_POST
def give_back(request: HttpRequest, draft_id: int) -> HttpResponse:
    found = taught_draft(request, draft_id)
    with refusal_shown(request):
        feedback.give_back(found, signed_in(request), **checked(ReturnForm(request.POST)))
        messages.success(request, _("Returned. The student can now read your feedback."))
    return redirect(found)


@require_POST
def give_all_back(request: HttpRequest, assignment_id: int) -> HttpResponse:
    assignment, revise = taught_assignment(request, assignment_id), "revise" in request.POST
    count = kept = 0
    for marking in feedback.held_back(assignment):
        if marking.mark is None:
            continue
        with refusal_shown(request):
            kept += not feedback.give_back_with_others(marking, signed_in(request), revise=revise)
            count += 1
    messages.success(request, ngettext("%d draft returned.", "%d drafts returned.", count) % count)
    if kept:
        messages.warning(request, _kept_as_returned(kept, finished=revise) % kept)
    return redirect(assignment)


def _kept_as_returned(count: int, *, finished: bool) -> str:
    if finished:
        return ngettext(
            "%d of them was finished already, and stays so. To reopen it, return it by itself.",
            "%d of them were finished already, and stay so. To reopen one, return it by itself.",
            count,
        )
    return ngettext(
        "%d of them is being revised, and stays open. To finish it, return it by itself.",
        "%d of them are being revised, and stay open. To finish one, return it by itself.",
        count,
    )
