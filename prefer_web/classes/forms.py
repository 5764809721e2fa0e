from django import forms
from django.contrib.auth.forms import BaseUserCreationForm
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from paraphrase_engine.english.spans import plain
from paraphrase_engine.errors import InputError
from paraphrase_engine.spreadsheets import MAX_BYTES
from prefer_web.accounts.forms import WRONG_TRIES
from prefer_web.accounts.models import User
from prefer_web.accounts.throttle import guessing
from prefer_web.classes.models import Classroom, Membership
from prefer_web.classes.rosters import Roster, read_roster

WRONG_CODES_FROM_ONE_ADDRESS = 1000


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
