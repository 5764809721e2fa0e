from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from prefer_web.classes.access import led_class, taught_class
from prefer_web.classes.forms import ColleagueForm
from prefer_web.classes.staff import add_colleague, remove_teacher
from prefer_web.core.forms import checked
from prefer_web.core.refusals import refusal_shown


@require_POST
def add(request: HttpRequest, class_id: int) -> HttpResponse:
    classroom = led_class(request, class_id)
    with refusal_shown(request):
        colleague = checked(ColleagueForm(request.POST))["username"]
        add_colleague(classroom, colleague)
        messages.success(request, _("%s now teaches this class too.") % colleague)
    return redirect("classes:class_settings", class_id)


@require_POST
def remove(request: HttpRequest, class_id: int, user_id: int) -> HttpResponse:
    is_leaving = user_id == request.user.pk
    classroom = (taught_class if is_leaving else led_class)(request, class_id)
    teacher = get_object_or_404(classroom.teachers, pk=user_id)
    with refusal_shown(request):
        remove_teacher(classroom, teacher)
        names = {"teacher": teacher, "classroom": classroom}
        messages.success(request, _("%(teacher)s no longer teaches %(classroom)s.") % names)
        if is_leaving:
            return redirect("classes:classes")
    return redirect("classes:class_settings", class_id)
