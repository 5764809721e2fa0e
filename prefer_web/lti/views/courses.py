"""A teacher's page of what passes between a class and its course."""

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from prefer_web.accounts.access import signed_in
from prefer_web.classes.access import taught_class
from prefer_web.core.forms import checked
from prefer_web.core.paging import page_of
from prefer_web.core.refusals import refusal_shown
from prefer_web.lti import marks
from prefer_web.lti.forms import ClassChoiceForm
from prefer_web.lti.links import link_class
from prefer_web.lti.models import Course, RosterJob
from prefer_web.lti.rosters import ask_for_roster


def _course(request: HttpRequest, class_id: int) -> Course:
    courses = Course.objects.select_related("platform", "classroom")
    return get_object_or_404(courses, classroom=taught_class(request, class_id))


def overview(request: HttpRequest, class_id: int) -> HttpResponse:
    course = _course(request, class_id)
    members = course.classroom.members.select_related("student").order_by("pk")
    failed = course.deliveries.failed().select_related("work__assignment", "work__student")
    left = course.seats.filter(left=True).values("identity__user")
    context = {
        "classroom": course.classroom,
        "course": course,
        "roster_job": RosterJob.objects.filter(course=course).first(),
        "left": members.filter(student__in=left),
        "strangers": members.exclude(student__identities__issuer=course.platform.issuer),
        "takes_marks": marks.takes_marks(course),
        "marks": course.deliveries.filter(fault="").aggregate(
            sent=Count("pk", filter=Q(due_at=None)), waiting=Count("due_at")
        ),
        "page": page_of(request, failed.order_by("pk")),
        "move": ClassChoiceForm(signed_in(request)),
    }
    return render(request, "lti/course.html", context)


@require_POST
def fetch_roster(request: HttpRequest, class_id: int) -> HttpResponse:
    ask_for_roster(_course(request, class_id))
    return redirect("lti:course", class_id)


@require_POST
def send_marks(request: HttpRequest, class_id: int) -> HttpResponse:
    deliveries = _course(request, class_id).deliveries
    marks.queue_again(deliveries.all() if "all" in request.POST else deliveries.failed())
    return redirect("lti:course", class_id)


@require_POST
def move(request: HttpRequest, class_id: int) -> HttpResponse:
    course = _course(request, class_id)
    with refusal_shown(request):
        link_class(course, checked(ClassChoiceForm(signed_in(request), request.POST))["classroom"])
        messages.success(request, _("The course now opens this class."))
    return redirect("lti:course", course.classroom_id)
