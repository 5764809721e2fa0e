from django.contrib import messages
from django.db.models import Count, ProtectedError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from prefer_web.accounts.access import require_teacher, signed_in
from prefer_web.accounts.views.slips import address_context
from prefer_web.classes import policy
from prefer_web.classes.access import led_class, taught_class
from prefer_web.classes.enrolment import delete_class
from prefer_web.classes.forms import ClassForm, ColleagueForm
from prefer_web.classes.models import Classroom, new_join_code
from prefer_web.classes.rosters.forms import RosterFileForm
from prefer_web.classes.slips import awaiting_slips
from prefer_web.core.paging import page_of


def class_list(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    classes = user.taught_classes.annotate(size=Count("members")).order_by("archived", "name")
    memberships = (
        user.memberships.select_related("classroom")
        .prefetch_related("hand_ins", "classroom__teachers")
        .order_by("classroom__archived", "pk")
    )
    context = {"classes": classes, "memberships": memberships, "learns": policy.learns(user)}
    return render(request, "classes/classes.html", context)


def edit(request: HttpRequest, class_id: int | None = None) -> HttpResponse:
    teacher = require_teacher(request)
    classroom = Classroom(teacher=teacher) if class_id is None else taught_class(request, class_id)
    form = ClassForm(request.POST or None, instance=classroom)
    if not form.is_valid():
        context = {
            "form": form,
            "classroom": classroom,
            "teachers": classroom.pk and classroom.teachers.order_by("name", "username"),
            "leads": classroom.teacher_id == teacher.pk,
            "colleague": ColleagueForm(),
        }
        return render(request, "classes/class_form.html", context)
    # Saving the whole row could undo a colleague's archiving, or a handover.
    classroom.save(update_fields=list(form.fields) if classroom.pk else None)
    messages.success(request, _("The class is saved."))
    return redirect(classroom)


def students(request: HttpRequest, class_id: int) -> HttpResponse:
    classroom = taught_class(request, class_id)
    members = classroom.members.select_related("student").order_by("group", "pk")
    context = {
        "classroom": classroom,
        "page": page_of(request, members, size=100),
        "roster": RosterFileForm(),
        "code_refusal": policy.code_refusal(classroom),
        "slips_elsewhere": len(
            awaiting_slips(classroom, signed_in(request), from_other_classes=True)
        ),
        **address_context(request),
    }
    return render(request, "classes/class_students.html", context)


@require_POST
def new_code(request: HttpRequest, class_id: int) -> HttpResponse:
    classroom = taught_class(request, class_id)
    classroom.join_code = new_join_code()
    classroom.save(update_fields=["join_code"])
    return redirect(classroom)


@require_POST
def archive(request: HttpRequest, class_id: int) -> HttpResponse:
    classroom = taught_class(request, class_id)
    classroom.archived = "restore" not in request.POST
    classroom.save(update_fields=["archived"])
    return redirect(classroom)


@require_POST
def delete(request: HttpRequest, class_id: int) -> HttpResponse:
    try:
        delete_class(led_class(request, class_id))
    except ProtectedError:
        messages.error(request, _("This class has studies. Export and delete them first."))
        return redirect("classes:class", class_id)
    messages.success(request, _("The class is deleted. Students keep their accounts and essays."))
    return redirect("classes:classes")
