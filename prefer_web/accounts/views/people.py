"""An admin's list of everyone, and invitations."""

from contextlib import suppress

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from prefer_web.accounts.access import require_admin, signed_in
from prefer_web.accounts.forms import InvitationForm, LinkUsed, NewUserForm
from prefer_web.accounts.models import Invitation, Role, User
from prefer_web.accounts.passwords import reset_passwords
from prefer_web.accounts.personal_data import delete_account
from prefer_web.accounts.views.slips import address_context, show_slips
from prefer_web.core.forms import storable
from prefer_web.core.paging import page_of
from prefer_web.core.refusals import refusal_shown


def people(request: HttpRequest) -> HttpResponse:
    invitation = Invitation(invited_by=require_admin(request))
    form = InvitationForm(request.POST or None, instance=invitation)
    if form.is_valid():
        form.save()
        messages.success(request, _("Send the link below to %s.") % invitation.name)
        return redirect("accounts:people")
    wanted = storable(request.GET.get("q", "")).strip()
    users = User.objects.search(wanted) if wanted else User.objects.order_by("username")
    context = {
        "form": form,
        "wanted": wanted,
        "invitations": Invitation.objects.valid().order_by("-pk"),
        **address_context(request),
        "page": page_of(request, users, size=50),
    }
    return render(request, "accounts/people.html", context)


def _someone_else(request: HttpRequest, user_id: int) -> User:
    return get_object_or_404(User.objects.exclude(pk=require_admin(request).pk), pk=user_id)


@require_POST
def reset_password(request: HttpRequest, user_id: int) -> HttpResponse:
    slips = reset_passwords([_someone_else(request, user_id)], by=signed_in(request))
    return show_slips(request, slips, "accounts:people")


@require_POST
def delete(request: HttpRequest, user_id: int) -> HttpResponse:
    with refusal_shown(request):
        delete_account(_someone_else(request, user_id))
        messages.success(request, _("The account and its data are deleted."))
    return redirect("accounts:people")


@require_POST
def cancel_invitation(request: HttpRequest, invitation_id: int) -> HttpResponse:
    require_admin(request)
    Invitation.objects.filter(pk=invitation_id).delete()
    return redirect("accounts:people")


@login_not_required
def accept_invitation(request: HttpRequest, token: str) -> HttpResponse:
    invitations = Invitation.objects.valid().filter(token=token)

    def use_up(_user: User) -> None:
        if not invitations.delete()[0]:
            raise LinkUsed

    with suppress(LinkUsed):
        if invitation := invitations.first():
            user = User(
                role=invitation.role, name=invitation.name, created_by_id=invitation.invited_by_id
            )
            form = NewUserForm(request.POST or None, instance=user)
            if form.register(use_up):
                login(request, user)
                return redirect("studies:list" if user.role == Role.RATER else "classes:classes")
            return render(request, "accounts/invitation.html", {"form": form, "invited": user})
    return render(request, "accounts/invitation.html", status=404)
