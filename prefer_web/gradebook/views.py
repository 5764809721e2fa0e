import io

from django.http import FileResponse, Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.utils.text import slugify

from paraphrase_engine.spreadsheets import XLSX_TYPE
from prefer_web.accounts.access import require_teacher
from prefer_web.assignments.models import Assignment, Draft, Work
from prefer_web.classes.access import taught_class
from prefer_web.classes.models import Classroom, Membership
from prefer_web.gradebook import exports, history
from prefer_web.gradebook.forms import AssignmentChoice, ExportForm
from prefer_web.gradebook.grid import grid_of, in_name_order
from prefer_web.gradebook.mistakes import commonest


def _assignments(classroom: Classroom) -> list[Assignment]:
    return list(classroom.assignments.defer("prompt", "source", "protected_terms", "rubric"))


def grid(request: HttpRequest, class_id: int) -> HttpResponse:
    classroom = taught_class(request, class_id)
    members, assignments = in_name_order(classroom), _assignments(classroom)
    context = {
        "classroom": classroom,
        "grid": grid_of(members, assignments),
        "form": ExportForm(assignments, members),
    }
    return render(request, "gradebook/grid.html", context)


def export(request: HttpRequest, class_id: int) -> HttpResponseBase:
    classroom = taught_class(request, class_id)
    members = in_name_order(classroom)
    form = ExportForm(_assignments(classroom), members, request.GET)
    if not form.is_valid():
        raise Http404
    marks, kind = grid_of(members, form.chosen), form.cleaned_data["format"]
    if kind == "xlsx":
        content, ending = exports.workbook(marks), "marks.xlsx"
    elif kind == "canvas":
        content, ending = exports.for_canvas(marks), "canvas.csv"
    else:
        content, ending = exports.for_moodle(marks, exports.MOODLE_KEYS[kind]), "moodle.csv"
    return FileResponse(
        io.BytesIO(content),
        as_attachment=True,
        filename=f"{slugify(classroom.name, allow_unicode=True) or 'class'}-{ending}",
        content_type=XLSX_TYPE if kind == "xlsx" else "text/csv; charset=utf-8",
    )


def mistakes(request: HttpRequest, class_id: int) -> HttpResponse:
    classroom = taught_class(request, class_id)
    form = AssignmentChoice(_assignments(classroom), request.GET)
    if not form.is_valid():
        raise Http404
    works = Work.objects.of_members().filter(assignment__in=[each.pk for each in form.chosen])
    found = commonest(Draft.objects.filter(work__in=works))
    context = {"classroom": classroom, "form": form, "commonest": found}
    return render(request, "gradebook/mistakes.html", context)


def student(request: HttpRequest, member_id: int) -> HttpResponse:
    taught = Membership.objects.filter(classroom__teachers=require_teacher(request))
    member = get_object_or_404(taught.select_related("student", "classroom"), pk=member_id)
    entries = list(history.history_of(member))
    handed_in = {entry.draft.work.assignment_id for entry in entries}
    due = (each for each in _assignments(member.classroom) if each.is_past_due)
    context = {
        "member": member,
        "entries": entries,
        "missing": [each for each in due if each.pk not in handed_in],
        "charts": history.main_charts(entries),
        "kind_charts": history.kind_charts(entries),
        "commonest": commonest(history.drafts_of(member)),
    }
    return render(request, "gradebook/student.html", context)
