from datetime import timedelta

from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.views import LoginView, PasswordChangeView
from django.contrib.messages.views import SuccessMessageMixin
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse, reverse_lazy
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from paraphrase_engine.errors import InputError
from prefer_web.accounts import personal_data
from prefer_web.accounts.access import gives_help, signed_in
from prefer_web.accounts.forms import (
    ConfirmPasswordForm,
    ConfirmUsernameForm,
    ProfileForm,
    SignInForm,
)
from prefer_web.accounts.models import Role

RESET_IS_NEWS_FOR = timedelta(days=7)
MAX_RESETS_ANNOUNCED = 3


class SignIn(LoginView):
    template_name = "accounts/sign_in.html"
    form_class = SignInForm

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        user = form.get_user()
        # Not just once: whoever made the password could be the first to sign in with it.
        since = min(user.last_login or user.joined_at, timezone.now() - RESET_IS_NEWS_FOR)
        response = super().form_valid(form)
        for reset in user.password_resets.filter(made_at__gt=since)[:MAX_RESETS_ANNOUNCED]:
            messages.info(self.request, str(reset))
        return response

    def get_success_url(self) -> str:
        wanted = super().get_success_url()
        is_rater = signed_in(self.request).role == Role.RATER
        return reverse("studies:list") if is_rater and wanted == "/" else wanted


def profile(request: HttpRequest) -> HttpResponse:
    form = ProfileForm(request.POST or None, instance=signed_in(request))
    if not form.is_valid():
        return render(request, "accounts/profile.html", {"form": form})
    # Saving the whole row could undo a password reset that ran beside this request.
    form.instance.save(update_fields=list(form.fields))
    messages.success(request, _("Your settings are saved."))
    return redirect("accounts:profile")


class ChangePassword(SuccessMessageMixin, PasswordChangeView):
    template_name = "accounts/password.html"
    success_url = reverse_lazy("accounts:profile")
    success_message = _("Your password is changed.")


# The copy holds the phrasebook and earlier suggestions.
@gives_help
def download_data(request: HttpRequest) -> StreamingHttpResponse:
    return StreamingHttpResponse(
        personal_data.as_json(signed_in(request)),
        content_type="application/json",
        headers={"Content-Disposition": 'attachment; filename="my-prefer-data.json"'},
    )


def delete(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    confirmation = ConfirmPasswordForm if user.has_usable_password() else ConfirmUsernameForm
    form = confirmation(user, request.POST or None)
    if form.is_valid():
        try:
            personal_data.delete_account(user)
        except InputError as obstacle:
            form.add_error(None, str(obstacle))
        else:
            logout(request)
            messages.success(request, _("Your account and its data are deleted."))
            return redirect("accounts:sign_in")
    return render(request, "accounts/delete.html", {"form": form})
