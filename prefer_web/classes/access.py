from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from prefer_web.accounts.access import require_teacher
from prefer_web.classes.models import Classroom


def taught_class(request: HttpRequest, class_id: int) -> Classroom:
    """Not even an admin sees another teacher's class."""
    return get_object_or_404(Classroom, pk=class_id, teachers=require_teacher(request))
