from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from prefer_web.accounts.access import require_teacher
from prefer_web.classes.models import Classroom


def taught_class(request: HttpRequest, class_id: int) -> Classroom:
    """Not even an admin sees another teacher's class."""
    return get_object_or_404(Classroom, pk=class_id, teachers=require_teacher(request))


def led_class(request: HttpRequest, class_id: int) -> Classroom:
    """For what only the main teacher may do."""
    classroom = taught_class(request, class_id)
    if classroom.teacher_id != request.user.pk:
        raise PermissionDenied(_("Only the class’s main teacher can do this."))
    return classroom
