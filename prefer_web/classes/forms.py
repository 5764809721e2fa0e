from typing import Any, cast

from django import forms
from django.http import HttpRequest
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from paraphrase_engine.english.spans import plain
from paraphrase_engine.errors import InputError
from paraphrase_engine.library.formats.own_list.entries import pairs_in
from prefer_web.accounts.forms import WRONG_TRIES, NewUserForm
from prefer_web.accounts.models import Role, User
from prefer_web.accounts.throttle import guessing
from prefer_web.classes.models import MAX_LISTED_CHARACTERS, Classroom, Membership
from prefer_web.classes.phrase_lists import MAX_FILE_BYTES, Entry, read_list
from prefer_web.core.code_pages import CODE_PAGES, CodePageField

WRONG_CODES_FROM_ONE_ADDRESS = 1000


class NewStudentForm(NewUserForm):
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
            classroom = Classroom.objects.filter(
                join_code=code, joinable=True, archived=False
            ).first()
            if classroom is None:
                raise forms.ValidationError(_("No class is open with this code."))
        return classroom


class ClassForm(forms.ModelForm):
    class Meta:
        model = Classroom
        fields = ["name", "first_language", "joinable", "rewriting", "checking", "protected_terms"]
        widgets = {"checking": forms.RadioSelect, "protected_terms": forms.Textarea({"rows": 4})}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # A form that leaves it out keeps what the class has.
        self.fields["checking"].required = False


class MemberForm(forms.ModelForm):
    class Meta:
        model = Membership
        fields = ["roster_name", "number", "group"]
        labels = {"roster_name": _("Name in the class list")}


class ColleagueForm(forms.Form):
    username = forms.CharField(
        label=_("Another teacher’s username"),
        max_length=150,
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "none"}),
    )

    def clean_username(self) -> User:
        colleague = User.objects.named(self.cleaned_data["username"])
        if not (colleague and colleague.teaches):
            raise forms.ValidationError(
                _("No teacher has this username. An admin can invite them.")
            )
        return colleague


class PersonField(forms.ModelChoiceField):
    def label_from_instance(self, obj: User) -> str:
        return obj.name_and_username


class SuccessorForm(forms.Form):
    successor = PersonField(User.objects.none(), label=_("New teacher"), empty_label=_("Choose"))

    def __init__(self, teacher: User, data: Any = None, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        field = cast(forms.ModelChoiceField, self.fields["successor"])
        others = User.objects.filter(role__in=[Role.TEACHER, Role.ADMIN]).exclude(pk=teacher.pk)
        field.queryset = others.order_by("name", "username")


class EntryForm(forms.Form):
    phrase = forms.CharField(label=_("Word or phrase"), max_length=MAX_LISTED_CHARACTERS)
    paraphrases = forms.CharField(
        label=_("Its paraphrases"), max_length=1000, help_text=_("Put commas between them.")
    )

    def read(self) -> tuple[list[Entry], list[str]]:
        try:
            pairs = pairs_in(self.cleaned_data["phrase"], self.cleaned_data["paraphrases"])
        except ValueError as cause:
            raise InputError(f"{capfirst(str(cause))}.") from cause
        return [(*pair, 1) for pair in pairs], []


class ListFileForm(forms.Form):
    file = forms.FileField(
        label=_("List"),
        help_text=_("A CSV or Excel file, with a phrase and its paraphrases in each row."),
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx"}),
    )
    code_page = CodePageField()

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        field = cast(forms.ChoiceField, self.fields["code_page"])
        field.choices = [("", _("Unicode, or else Western European")), *CODE_PAGES.items()]

    def read(self) -> tuple[list[Entry], list[str]]:
        file = self.cleaned_data["file"]
        return read_list(file.name, file.read(MAX_FILE_BYTES + 1), self.cleaned_data["code_page"])
