from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from prefer_web.accounts.access import signed_in
from prefer_web.accounts.hooks import welcome
from prefer_web.accounts.models import Role
from prefer_web.classes import policy
from prefer_web.classes.forms import JoinCodeForm, NewStudentForm


@login_not_required
def join(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated and signed_in(request).role != Role.STUDENT:
        raise PermissionDenied(_("Only a student’s account can join a class."))
    code = JoinCodeForm(request)
    if not code.is_valid():
        return render(request, "classes/join.html", {"code": code})
    classroom = code.cleaned_data["code"]
    if not request.user.is_authenticated:
        if refusal := policy.new_account_refusal(classroom):
            raise PermissionDenied(refusal)
        # Asked for only after a right code, so that strangers cannot probe for usernames.
        account = NewStudentForm(request.POST if "username" in request.POST else None)
        if not account.is_valid():
            context = {"account": account, "classroom": classroom}
            return render(request, "classes/join.html", context)
        login(request, account.save())
        welcome(signed_in(request))
    classroom.members.get_or_create(student=signed_in(request))
    messages.success(request, _("You are in %s.") % classroom)
    return redirect("classes:classes")
