import logging
from collections.abc import Callable
from functools import wraps
from urllib.parse import urlencode

from django.contrib import auth, messages
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt

from paraphrase_engine.errors import InputError
from prefer_web.accounts.access import signed_in
from prefer_web.accounts.models import User
from prefer_web.assignments.models import Assignment
from prefer_web.lti import marks, targets
from prefer_web.lti.links import may_link
from prefer_web.lti.models import Course
from prefer_web.lti.people import arrive
from prefer_web.lti.protocol import launches
from prefer_web.lti.protocol.claims import CourseRole, Launch
from prefer_web.lti.protocol.refusals import Refusal
from prefer_web.lti.rosters import ask_for_roster
from prefer_web.lti.views.choices import start_choice
from prefer_web.lti.views.frames import is_framed, keeps_opener, render_for_frame, site_of
from prefer_web.studies.models import Study

View = Callable[[HttpRequest], HttpResponse]
logger = logging.getLogger(__name__)


def _from_a_platform(view: View) -> View:
    """Another site sends the request, so the state and the signed token stand in for CSRF's."""

    @wraps(view)
    def answer(request: HttpRequest) -> HttpResponse:
        context: dict[str, object]
        try:
            return view(request)
        except Refusal as refusal:
            logger.warning("Launch refused (%s): %r", refusal.cause.value, refusal.detail)
            context = {"refusal": refusal}
        except (PermissionDenied, InputError) as obstacle:
            context = {"obstacle": obstacle}
        return render_for_frame(request, "lti/refused.html", context, status=403)

    return login_not_required(csrf_exempt(keeps_opener(answer)))


@_from_a_platform
def login(request: HttpRequest) -> HttpResponse:
    site, asked = site_of(request), request.GET.dict() | request.POST.dict()
    platform = launches.platform_asking(site, asked)
    # Before the platform is asked, since Moodle and Canvas answer for a launch only once.
    if is_framed(request):
        again = f"{site.login_url}?{urlencode(asked)}"
        return render_for_frame(request, "lti/new_window.html", {"again": again})
    return launches.ask_who(site, platform, asked)


@_from_a_platform
def launch(request: HttpRequest) -> HttpResponse:
    platform, message = launches.read_launch(site_of(request), request)
    user, course = arrive(platform, message)
    is_first = user.last_login is None
    auth.login(request, user)
    if is_first and may_link(user):
        offer = _("Did you have a Prefer account before?"), reverse("lti:link"), _("Link it now")
        messages.info(request, format_html('{} <a href="{}">{}</a>', *offer))
    if message.person.role is CourseRole.TEACHER:
        ask_for_roster(course)
    marks.queue_missing(course)
    page = start_choice if message.choice else _first_page
    response = redirect(page(request, course, message))
    launches.forget_state(request, response)
    return response


def _first_page(request: HttpRequest, course: Course, message: Launch) -> str:
    name = targets.name_in(message.target)
    target = targets.targets_in(course.classroom).get(name) if name else None
    if isinstance(target, Assignment) and message.column_url:
        marks.note_column(course, target, message.column_url)
    if message.person.role is CourseRole.TEACHER:
        page = _teachers_page(signed_in(request), target)
        start = course.classroom.get_absolute_url()
        problem = _(
            "This link points to something that was deleted, or is in another class. If the "
            "course is a copy, copy the assignment to this class, and choose it for the link."
        )
    else:
        page, start = _students_page(signed_in(request), target), "/"
        problem = _("This activity is not open now. Ask your teacher about it.")
    if name and not page:
        messages.warning(request, problem)
    return page or start


def _teachers_page(teacher: User, target: targets.Target | None) -> str | None:
    if isinstance(target, Study) and target not in Study.objects.taught_by(teacher):
        return None
    return target.get_absolute_url() if target else None


def _students_page(student: User, target: targets.Target | None) -> str | None:
    if isinstance(target, Assignment) and target.is_open:
        return target.get_absolute_url()
    if isinstance(target, Study) and target in Study.objects.offered_to(student):
        return reverse("studies:take_part", args=[target.slug])
    return None
