from django.contrib import auth, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from paraphrase_engine.errors import InputError
from prefer_web.accounts.access import signed_in
from prefer_web.accounts.forms import SignInForm
from prefer_web.lti.links import link_account, may_link


def link(request: HttpRequest) -> HttpResponse:
    """Both are proved here: the platform's person by this session, the account by its password."""
    launched = signed_in(request)
    if not may_link(launched):
        raise PermissionDenied(_("To link an account, first open Prefer from your course."))
    form = SignInForm(request, request.POST or None)
    if form.is_valid():
        try:
            link_account(launched, form.get_user())
        except InputError as refusal:
            form.add_error(None, str(refusal))
        else:
            auth.login(request, form.get_user())
            messages.success(request, _("Your course now opens this account."))
            return redirect("/")
    return render(request, "lti/link.html", {"form": form})
