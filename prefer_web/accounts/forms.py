from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm, BaseUserCreationForm
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from paraphrase_engine.errors import InputError
from paraphrase_engine.spreadsheets import MAX_BYTES
from paraphrase_engine.text import plain
from prefer_web.accounts.models import Classroom, Invitation, Membership, User
from prefer_web.accounts.rosters import Roster, read_roster
from prefer_web.accounts.throttle import guessing

WRONG_TRIES = 10
WRONG_TRIES_FROM_ANYWHERE = 50
WRONG_CODES_FROM_ONE_ADDRESS = 1000


class SignInForm(AuthenticationForm):
    request: HttpRequest
    error_messages = {"invalid_login": _("The username or the password is wrong.")}

    def clean(self) -> dict[str, Any]:
        username = self.cleaned_data.get("username", "")
        # Counted under the password's hash, so that a teacher's reset also ends a lock-out.
        hashes = User.objects.filter(username__iexact=username).values_list("password", flat=True)
        account = f"sign-in {username.casefold()} {hashes.first()}"
        here = f"{account} {self.request.META.get('REMOTE_ADDR')}"
        with guessing({here: WRONG_TRIES, account: WRONG_TRIES_FROM_ANYWHERE}):
            return super().clean()


class NewUserForm(BaseUserCreationForm):
    class Meta:
        model = User
        fields = ["username", "first_language"]


class NewStudentForm(BaseUserCreationForm):
    name = forms.CharField(label=_("Your name, as your teacher knows it"), max_length=200)

    class Meta:
        model = User
        fields = ["name", "username"]


class JoinCodeForm(forms.Form):
    code = forms.CharField(
        label=_("Class code"),
        max_length=40,
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "characters"}),
    )

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(request.POST or None, initial={"code": request.GET.get("code", "")})
        self.request = request

    def clean_code(self) -> Classroom:
        code = "".join(filter(str.isalnum, plain(self.cleaned_data["code"]))).upper()
        if self.request.user.is_authenticated:
            limits = {f"join user {self.request.user.pk}": WRONG_TRIES}
        else:
            limits = {
                f"join browser {self.request.META.get('CSRF_COOKIE')}": WRONG_TRIES,
                f"join from {self.request.META.get('REMOTE_ADDR')}": WRONG_CODES_FROM_ONE_ADDRESS,
            }
        with guessing(limits):
            classroom = Classroom.objects.filter(join_code=code, joinable=True).first()
            if classroom is None:
                raise forms.ValidationError(_("No class is open with this code."))
        return classroom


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


class InvitationForm(forms.ModelForm):
    class Meta:
        model = Invitation
        fields = ["name", "role"]


class ClassForm(forms.ModelForm):
    class Meta:
        model = Classroom
        fields = ["name", "first_language", "joinable", "rewriting", "protected_terms"]
        widgets = {"protected_terms": forms.Textarea({"rows": 4})}


class MemberForm(forms.ModelForm):
    class Meta:
        model = Membership
        fields = ["roster_name", "number", "group"]
        labels = {"roster_name": _("Name in the class list")}


class RosterForm(forms.Form):
    file = forms.FileField(
        label=_("Class list"),
        help_text=_(
            "A CSV or Excel file of up to 5,000 students, from Canvas, Moodle or your own "
            "spreadsheet. It needs a Name column. Student ID, Email and Section are optional."
        ),
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx"}),
    )

    def clean_file(self) -> Roster:
        upload = self.cleaned_data["file"]
        try:
            return read_roster(upload.read(MAX_BYTES + 1), upload.name)
        except InputError as mistake:
            raise forms.ValidationError(str(mistake)) from mistake
