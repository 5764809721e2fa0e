"""Setting assignments, and seeing who has handed in."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from paraphrase_engine.errors import InputError
from prefer_web.accounts.access import signed_in
from prefer_web.accounts.models import User
from prefer_web.assignments import feedback, pages, passages, standings, works
from prefer_web.assignments.forms import AssignmentForm
from prefer_web.assignments.models import Assignment, Work
from prefer_web.assignments.views.access import taught_assignment
from prefer_web.classes.access import taught_class
from prefer_web.writing import storage


def class_assignments(request: HttpRequest, class_id: int) -> HttpResponse:
    classroom = taught_class(request, class_id)
    context = {
        "classroom": classroom,
        "assignments": standings.with_counts(classroom.assignments.defer("prompt", "source")),
        "size": classroom.members.count(),
    }
    return render(request, "assignments/class.html", context)


def assignment(request: HttpRequest, assignment_id: int) -> HttpResponse:
    found = taught_assignment(request, assignment_id)
    held = {each.draft.work_id: each for each in feedback.held_back(found)}
    rows = [
        (member, work, work and held.get(work.pk))
        for member, work in standings.in_name_order(found)
    ]
    waiting = [work for _member, work, _held in rows if work and work.state == Work.State.HANDED_IN]
    context = {
        "assignment": found,
        "rows": rows,
        "next_to_mark": next((work for work in waiting if work.pk not in held), None),
        "ready": sum(each.mark is not None for each in held.values()),
        "classes": signed_in(request).taught_classes.filter(archived=False),
        "sections": pages.sections["assignment"],
    }
    return render(request, "assignments/assignment.html", context)


def new(request: HttpRequest, class_id: int) -> HttpResponse:
    """A copy starts as this form, filled in, so that students see it only with its new dates."""
    blank = Assignment(classroom=taught_class(request, class_id))
    initial = None if request.POST else _filled_in(request)
    form = AssignmentForm(request.POST or None, instance=blank, initial=initial)
    return _form_page(request, form, earlier_size=0)


def _filled_in(request: HttpRequest) -> dict[str, Any]:
    if not (copied := request.GET.get("copy", "")).isdecimal():
        return passages.fields_of(request.GET.get("passage", ""))
    original = taught_assignment(request, int(copied[:18]))
    past = ["opens_at", "due_at"] if original.is_past_due else []
    return model_to_dict(original, AssignmentForm.Meta.fields, exclude=past)


def edit(request: HttpRequest, assignment_id: int) -> HttpResponse:
    found = taught_assignment(request, assignment_id)
    earlier_size = storage.size_of(found) if found.teacher_id == request.user.pk else 0
    return _form_page(request, AssignmentForm(request.POST or None, instance=found), earlier_size)


def _form_page(request: HttpRequest, form: AssignmentForm, earlier_size: int) -> HttpResponse:
    if form.is_valid():
        try:
            _save(form.instance, signed_in(request), earlier_size)
        except InputError as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, _("The assignment is saved."))
            return redirect(form.instance)
    context = {"form": form, "assignment": form.instance, "passages": passages.passages()}
    return render(request, "assignments/form.html", context)


@transaction.atomic
def _save(changed: Assignment, teacher: User, earlier_size: int) -> None:
    if changed.pk is None:
        changed.classroom.require_current()
    else:
        # Works before storage, as when a marking is saved. The other order can deadlock.
        works.mark_late(changed.works.all(), changed.late_from)
    changed.teacher = teacher
    storage.claim(teacher.pk, storage.size_of(changed) - earlier_size)
    changed.save()


@require_POST
def delete(request: HttpRequest, assignment_id: int) -> HttpResponse:
    found = taught_assignment(request, assignment_id)
    found.delete()
    storage.freed(signed_in(request).pk)
    messages.success(request, _("The assignment is deleted. Students keep their essays."))
    return redirect("assignments:list", found.classroom_id)
