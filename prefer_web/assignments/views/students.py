"""A student's pages: the task, handing in, and reading feedback."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from paraphrase_engine.errors import InputError
from prefer_web.accounts.access import signed_in
from prefer_web.assignments import limits, readings, works
from prefer_web.assignments.models import Assignment, Draft
from prefer_web.assignments.standings import standings
from prefer_web.assignments.views.access import given_assignment, own_draft
from prefer_web.core.refusals import refusal_shown
from prefer_web.writing.help import help_for, least


def class_assignments(request: HttpRequest, class_id: int) -> HttpResponse:
    user = signed_in(request)
    classroom = get_object_or_404(user.memberships, classroom__pk=class_id).classroom
    given = Assignment.objects.filter(classroom=classroom)
    context = {"classroom": classroom, "standings": standings(user, given)}
    return render(request, "assignments/my_class.html", context)


def assignment(request: HttpRequest, assignment_id: int) -> HttpResponse:
    user, found = signed_in(request), given_assignment(request, assignment_id)
    work = found.works.filter(student=user).first()
    context = {"assignment": found, "help": least(help_for(user), limits.help_of(found))}
    if work:
        drafts = work.drafts.select_related("feedback").defer("text", "accepted").reverse()
        context |= {"work": work, "drafts": drafts, "reading": readings.newest(work)}
    return render(request, "assignments/task.html", context)


@require_POST
def start(request: HttpRequest, assignment_id: int) -> HttpResponse:
    found = given_assignment(request, assignment_id)
    with refusal_shown(request):
        return redirect(works.start(found, signed_in(request)))
    return redirect(found)


def hand_in(request: HttpRequest, assignment_id: int) -> HttpResponse:
    found = given_assignment(request, assignment_id)
    work = get_object_or_404(found.works, student=signed_in(request))
    try:
        if request.method == "POST":
            handed_in = works.hand_in(work)
            messages.success(request, _("Handed in. Your teacher can now read this draft."))
            return redirect(handed_in)
        essay = works.require_ready(work)
    except InputError as refusal:
        messages.error(request, str(refusal))
        return redirect(work.essay or found)
    late = found.is_past_due and not works.revision_asked(work)
    context = {"assignment": found, "work": work, "essay": essay, "late": late}
    return render(request, "assignments/hand_in.html", context)


def draft(request: HttpRequest, found: Draft) -> HttpResponse:
    context = {
        "assignment": found.work.assignment,
        "work": found.work,
        "draft": found,
        "drafts": found.work.drafts.defer("text", "accepted"),
        "reading": readings.of_draft(found),
        "can_take_back": not works.why_it_stays(found),
    }
    return render(request, "assignments/my_draft.html", context)


@require_POST
def take_back(request: HttpRequest, draft_id: int) -> HttpResponse:
    found = own_draft(request, draft_id)
    with refusal_shown(request):
        works.take_back(found)
        messages.success(request, _("You took the draft back. Your teacher can no longer read it."))
    return redirect(found.work.assignment)
