"""Deep linking: a teacher chooses what a link in their course opens."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _

from prefer_web.accounts.access import require_teacher
from prefer_web.accounts.models import new_token
from prefer_web.assignments.models import Assignment
from prefer_web.lti.models import Course
from prefer_web.lti.protocol.claims import CourseRole, Launch
from prefer_web.lti.targets import signed_choice, targets_in
from prefer_web.lti.views.frames import keeps_opener, render_for_frame, site_of


def start_choice(request: HttpRequest, course: Course, launch: Launch) -> str:
    if launch.person.role is not CourseRole.TEACHER:
        raise PermissionDenied(_("Only a teacher of this course can add a link to it."))
    choice_id = new_token()
    request.session[f"choice {choice_id}"] = [course.pk, launch.choice]
    return reverse("lti:choose", args=[choice_id])


@keeps_opener
def choose(request: HttpRequest, choice_id: str) -> HttpResponse:
    teacher = require_teacher(request)
    if not (started := request.session.get(f"choice {choice_id}")):
        raise PermissionDenied(_("This page has expired. Start again from your course."))
    course_id, settings = started
    course = get_object_or_404(Course, pk=course_id, classroom__teachers=teacher)
    if request.method == "POST":
        token = signed_choice(site_of(request), course, settings, request.POST.get("target", ""))
        context = {"token": token, "return_url": settings["deep_link_return_url"]}
        return render_for_frame(request, "lti/chosen.html", context)
    rows = [
        (name, target, isinstance(target, Assignment))
        for name, target in targets_in(course.classroom).items()
    ]
    return render(request, "lti/choose.html", {"classroom": course.classroom, "rows": rows})
