"""Addresses that show a teacher one page and a student another."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from prefer_web.accounts.access import gives_help, signed_in
from prefer_web.assignments.comparison import changes
from prefer_web.assignments.views import marking, students, teachers
from prefer_web.assignments.views.access import readable_draft
from prefer_web.core.highlights import cut


def class_assignments(request: HttpRequest, class_id: int) -> HttpResponse:
    teaches = signed_in(request).taught_classes.filter(pk=class_id).exists()
    return (teachers if teaches else students).class_assignments(request, class_id)


def assignment(request: HttpRequest, assignment_id: int) -> HttpResponse:
    teaches = signed_in(request).taught_classes.filter(assignments__pk=assignment_id).exists()
    return (teachers if teaches else students).assignment(request, assignment_id)


@gives_help
def draft(request: HttpRequest, draft_id: int) -> HttpResponse:
    found = readable_draft(request, draft_id)
    return (students if found.work.student == request.user else marking).draft(request, found)


@gives_help
def compare(request: HttpRequest, draft_id: int) -> HttpResponse:
    """With the draft before, unless another is chosen."""
    chosen = readable_draft(request, draft_id)
    others = list(chosen.work.drafts.exclude(pk=chosen.pk).defer("text", "accepted"))
    by_number = {str(each.number): each for each in others}
    nearest = by_number.get(str(chosen.number - 1)) or by_number.get(str(chosen.number + 1))
    other = by_number.get(request.GET.get("with", "")) or nearest or chosen
    old, new = sorted([chosen, other], key=lambda each: each.number)
    went, came = changes(old.text, new.text)
    context = {
        "draft": chosen,
        "other": other,
        "others": others,
        "sides": [(old, cut(old.text, went)), (new, cut(new.text, came))],
    }
    return render(request, "assignments/compare.html", context)
