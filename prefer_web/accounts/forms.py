from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm, BaseUserCreationForm
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from prefer_web.accounts.locks import accounts_locked
from prefer_web.accounts.models import USERNAME_TAKEN, Invitation, User
from prefer_web.accounts.throttle import guessing

WRONG_TRIES = 10
WRONG_TRIES_FROM_ANYWHERE = 50


class SignInForm(AuthenticationForm):
    request: HttpRequest
    error_messages = {"invalid_login": _("The username or the password is wrong.")}

    def clean(self) -> dict[str, Any]:
        username = self.cleaned_data.get("username", "")
        # Counted under the password's hash, so that a teacher's reset also ends a lock-out.
        user = User.objects.named(username)
        account = f"sign-in {username.casefold()} {user and user.password}"
        here = f"{account} {self.request.META.get('REMOTE_ADDR')}"
        with guessing({here: WRONG_TRIES, account: WRONG_TRIES_FROM_ANYWHERE}):
            return super().clean()


class LinkUsed(Exception):
    """Another request has just made the one account that a link allows."""


class NewUserForm(BaseUserCreationForm):
    class Meta:
        model = User
        fields = ["username", "first_language"]

    def register(self, admit: Callable[[User], object]) -> User | None:
        """Makes the account, or gives None and has errors. `admit` may raise to undo it."""
        if not self.is_valid():
            return None
        # The password's hash is slow, so it is made before the lock is taken.
        user = self.save(commit=False)
        with accounts_locked():
            if User.objects.named(user.username):
                self.add_error("username", USERNAME_TAKEN)
                return None
            user.save()
            admit(user)
        return user


class ProfileForm(forms.ModelForm):
    class Meta:
        model = User
        fields = ["name", "first_language"]
        help_texts = {"first_language": _("Suggestions are translated into it where possible.")}


class ConfirmPasswordForm(forms.Form):
    password = forms.CharField(
        label=_("Your password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, user: User, data: Any) -> None:
        super().__init__(data)
        self.user = user

    def clean_password(self) -> None:
        with guessing({f"confirm {self.user.pk}": WRONG_TRIES}):
            if not self.user.check_password(self.cleaned_data["password"]):
                raise forms.ValidationError(_("The password is wrong."))


class ConfirmUsernameForm(forms.Form):
    """For an account that has no password."""

    username = forms.CharField(widget=forms.TextInput({"autocomplete": "off"}))

    def __init__(self, user: User, data: Any) -> None:
        super().__init__(data)
        self.user = user
        self.fields["username"].label = _("To confirm, type %s") % user.username

    def clean_username(self) -> None:
        if self.cleaned_data["username"].casefold() != self.user.username.casefold():
            raise forms.ValidationError(_("Type it exactly as it stands above."))


class InvitationForm(forms.ModelForm):
    class Meta:
        model = Invitation
        fields = ["name", "role"]
