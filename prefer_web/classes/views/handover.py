"""An admin's page of one teacher's classes. It shows their names and sizes, and nothing in them."""

from django.contrib import messages
from django.db.models import Count, ProtectedError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from prefer_web.accounts.access import require_admin
from prefer_web.accounts.models import Role, User
from prefer_web.classes.enrolment import delete_class
from prefer_web.classes.forms import SuccessorForm
from prefer_web.classes.handover import hand_over_class, hand_over_everything
from prefer_web.classes.models import Classroom
from prefer_web.core.forms import checked
from prefer_web.core.refusals import refusal_shown


def classes_of(request: HttpRequest, user_id: int) -> HttpResponse:
    require_admin(request)
    teacher = get_object_or_404(User, pk=user_id, role__in=[Role.TEACHER, Role.ADMIN])
    form = SuccessorForm(teacher, request.POST or None)
    if form.is_valid():
        successor = form.cleaned_data["successor"]
        with refusal_shown(request):
            hand_over_everything(teacher, successor)
            messages.success(request, _("Everything is handed over to %s.") % successor)
        return redirect("classes:handover", user_id)
    classes = teacher.led_classes.annotate(size=Count("members")).order_by("name")
    rows = [(each, SuccessorForm(teacher, auto_id=f"%s-{each.pk}")) for each in classes]
    context = {"teacher": teacher, "form": form, "classes": rows}
    return render(request, "classes/handover.html", context)


def _any_class(request: HttpRequest, class_id: int) -> Classroom:
    require_admin(request)
    return get_object_or_404(Classroom, pk=class_id)


@require_POST
def one_class(request: HttpRequest, class_id: int) -> HttpResponse:
    classroom = _any_class(request, class_id)
    teacher = classroom.teacher
    with refusal_shown(request):
        successor = checked(SuccessorForm(teacher, request.POST))["successor"]
        hand_over_class(classroom, successor)
        names = {"classroom": classroom, "teacher": successor}
        messages.success(request, _("%(teacher)s now teaches %(classroom)s.") % names)
    return redirect("classes:handover", teacher.pk)


@require_POST
def delete(request: HttpRequest, class_id: int) -> HttpResponse:
    classroom = _any_class(request, class_id)
    try:
        delete_class(classroom)
    except ProtectedError:
        messages.error(
            request,
            _(
                "This class has studies, which only its teacher can export and delete. "
                "Hand it over first, to yourself if need be."
            ),
        )
    else:
        messages.success(request, _("The class is deleted. Students keep their accounts."))
    return redirect("classes:handover", classroom.teacher_id)
