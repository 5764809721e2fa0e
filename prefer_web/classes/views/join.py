from functools import partial

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from paraphrase_engine.errors import InputError
from prefer_web.accounts.access import signed_in
from prefer_web.accounts.hooks import welcome
from prefer_web.accounts.models import User
from prefer_web.classes import policy
from prefer_web.classes.enrolment import admit
from prefer_web.classes.forms import JoinCodeForm, NewStudentForm
from prefer_web.classes.models import Classroom


@login_not_required
def join(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated and not policy.learns(signed_in(request)):
        raise PermissionDenied(_("Only a student’s account can join a class."))
    code = JoinCodeForm(request)
    if not code.is_valid():
        return render(request, "classes/join.html", {"code": code})
    classroom = code.cleaned_data["code"]
    try:
        if request.user.is_authenticated:
            admit(classroom, signed_in(request))
        elif form_page := _make_account(request, classroom):
            return form_page
    except InputError as refusal:
        code.add_error(None, str(refusal))
        return render(request, "classes/join.html", {"code": code})
    messages.success(request, _("You are in %s.") % classroom)
    return redirect("classes:classes")


def _make_account(request: HttpRequest, classroom: Classroom) -> HttpResponse | None:
    """Gives the form until it is filled in rightly."""
    if refusal := policy.code_refusal(classroom):
        raise PermissionDenied(refusal)
    # Asked for only after a right code, so that strangers cannot probe for usernames.
    account = NewStudentForm(
        request.POST if "username" in request.POST else None,
        instance=User(created_by_id=classroom.teacher_id),
    )
    if student := account.register(partial(admit, classroom)):
        login(request, student)
        welcome(student)
        return None
    return render(request, "classes/join.html", {"account": account, "classroom": classroom})
