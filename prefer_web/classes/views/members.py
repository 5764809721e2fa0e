"""A teacher's pages for the students of a class, and their passwords."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from prefer_web.accounts.access import require_teacher, signed_in
from prefer_web.accounts.views.slips import show_slips
from prefer_web.classes.access import taught_class
from prefer_web.classes.enrolment import remove_member
from prefer_web.classes.forms import MemberForm
from prefer_web.classes.models import Membership
from prefer_web.classes.slips import awaiting_slips, give_slips
from prefer_web.core.refusals import refusal_shown


def _member(request: HttpRequest, member_id: int) -> Membership:
    return get_object_or_404(
        Membership.objects.select_related("student", "classroom"),
        pk=member_id,
        classroom__teachers=require_teacher(request),
    )


def member(request: HttpRequest, member_id: int) -> HttpResponse:
    found = _member(request, member_id)
    form = MemberForm(request.POST or None, instance=found)
    if form.is_valid():
        return redirect(form.save().classroom)
    may_reset = signed_in(request).may_reset(found.student)
    context = {"form": form, "member": found, "may_reset": may_reset}
    return render(request, "classes/member.html", context)


@require_POST
def reset_password(request: HttpRequest, member_id: int) -> HttpResponse:
    found = _member(request, member_id)
    with refusal_shown(request):
        slips = give_slips([found], by=signed_in(request))
        return show_slips(request, slips, found.classroom.get_absolute_url())
    return redirect(found.classroom)


@require_POST
def reprint_slips(request: HttpRequest, class_id: int) -> HttpResponse:
    classroom, teacher = taught_class(request, class_id), signed_in(request)
    members = awaiting_slips(
        classroom, teacher, from_other_classes="from_other_classes" in request.POST
    )
    if slips := give_slips(members, by=teacher):
        return show_slips(request, slips, classroom.get_absolute_url())
    messages.info(
        request, _("Everyone has signed in already, or has a slip from another class or teacher.")
    )
    return redirect(classroom)


@require_POST
def remove(request: HttpRequest, member_id: int) -> HttpResponse:
    found = _member(request, member_id)
    remove_member(found)
    messages.success(request, _("%s is no longer in the class.") % found)
    return redirect(found.classroom)
