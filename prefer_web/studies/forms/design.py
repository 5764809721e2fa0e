import re
from datetime import datetime
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from paraphrase_engine.english.spans import phrase_key
from paraphrase_engine.errors import InputError
from prefer_web.accounts.models import User
from prefer_web.classes.models import Classroom
from prefer_web.studies.designs import FORMS, set_paragraphs
from prefer_web.studies.models import Arm, Phase, Study, Tool
from prefer_web.studies.targets import Marked, read_marks

MAX_ARMS = 6
MAX_PARAGRAPHS = 20
MAX_PARAGRAPH_CHARACTERS = 2000
MAX_STATEMENTS = 30
FIRST_YEAR = 2000
MAX_YEARS_AHEAD = 10


class NewStudyForm(forms.Form):
    classroom = forms.ModelChoiceField(Classroom.objects.none(), label=_("Class"), empty_label=None)
    title = forms.CharField(label=_("Title"), max_length=150, initial=_("Paraphrasing study"))

    def __init__(self, teacher: User, data: Any) -> None:
        super().__init__(data)
        self.fields["classroom"].queryset = teacher.taught_classes.all()  # type: ignore[attr-defined]


class ParagraphsField(forms.CharField):
    def __init__(self, label: Any) -> None:
        widget = forms.Textarea({"rows": 18, "lang": "en"})
        super().__init__(label=label, required=False, max_length=50_000, widget=widget)

    def clean(self, value: Any) -> list[Marked]:
        typed = [part for part in re.split(r"\n\s*\n", super().clean(value)) if part.strip()]
        if len(typed) > MAX_PARAGRAPHS:
            raise forms.ValidationError(_("A form holds up to %d paragraphs.") % MAX_PARAGRAPHS)
        paragraphs = []
        for number, text in enumerate(typed, start=1):
            try:
                if len(text) > MAX_PARAGRAPH_CHARACTERS:
                    raise InputError(_("It is longer than 2,000 characters."))
                if not phrase_key(text):
                    raise InputError(_("It has no words."))
                paragraphs.append(read_marks(text))
            except InputError as mistake:
                raise forms.ValidationError(
                    _("Paragraph %(number)d: %(mistake)s") % {"number": number, "mistake": mistake}
                ) from mistake
        return paragraphs


def _minutes(label: Any, **options: Any) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=1, max_value=600, **options)


class DesignForm(forms.ModelForm):
    A = ParagraphsField(_("Form A"))
    B = ParagraphsField(_("Form B"))
    pre = _minutes(_("Pre-test, in minutes"))
    post = _minutes(_("Post-test, in minutes"))
    delayed = _minutes(
        _("Delayed test, in minutes"),
        required=False,
        help_text=_("Taken later, without help. Leave it empty for no delayed test."),
    )

    class Meta:
        model = Study
        fields = [
            "title",
            "consent_text",
            "instructions",
            "method",
            "show_targets",
            "stratified",
            "questions",
        ]
        widgets = {
            "consent_text": forms.Textarea({"rows": 14}),
            "instructions": forms.Textarea({"rows": 3}),
            "questions": forms.Textarea({"rows": 4}),
        }
        help_texts = {"consent_text": _("Adapt it to your school’s or ethics board’s rules.")}

    def __init__(self, data: Any, study: Study) -> None:
        paragraphs = list(study.paragraphs.all())
        typed = {
            form: "\n\n".join(each.marked.bracketed() for each in paragraphs if each.form == form)
            for form in FORMS
        }
        minutes = dict(study.phases.values_list("kind", "minutes"))
        super().__init__(data, instance=study, initial={**typed, **minutes})

    def clean_questions(self) -> str:
        if len(Study(questions=self.cleaned_data["questions"]).statements) > MAX_STATEMENTS:
            raise forms.ValidationError(_("There can be up to %d statements.") % MAX_STATEMENTS)
        return self.cleaned_data["questions"]

    def save(self, commit: bool = True) -> Study:
        study = super().save()
        set_paragraphs(study, {form: self.cleaned_data[form] for form in FORMS})
        for kind in Phase.Kind.values:
            if minutes := self.cleaned_data[kind]:
                study.phases.update_or_create(kind=kind, defaults={"minutes": minutes})
            else:
                study.phases.filter(kind=kind).delete()
        return study


class ArmForm(forms.ModelForm):
    class Meta:
        model = Arm
        fields = ["name", "tool", "link"]

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if data.get("tool") != Tool.LINK:
            data["link"] = ""
        elif data.get("link") == "":
            self.add_error("link", _("Give the address of the site, starting with https://."))
        return data


class BaseArmFormSet(forms.BaseInlineFormSet):
    def clean(self) -> None:
        kept = [f.cleaned_data for f in self.forms if not f.cleaned_data.get("DELETE")]
        names = [arm["name"].casefold() for arm in kept if "name" in arm]
        if len(set(names)) < len(names):
            raise forms.ValidationError(_("Give each arm a different name."))


ArmFormSet = forms.inlineformset_factory(
    Study, Arm, ArmForm, BaseArmFormSet, extra=1, max_num=MAX_ARMS, validate_max=True
)


class _MomentInput(forms.DateTimeInput):
    input_type = "datetime-local"


class _MomentField(forms.DateTimeField):
    """Near the ends of the calendar, a moment in one time zone does not exist in another."""

    def __init__(self, label: Any) -> None:
        super().__init__(label=label, required=False, widget=_MomentInput(format="%Y-%m-%dT%H:%M"))

    def validate(self, value: datetime | None) -> None:
        last = timezone.now().year + MAX_YEARS_AHEAD
        if value and not FIRST_YEAR <= value.year <= last:
            raise forms.ValidationError(
                _("Give a year from %(first)d to %(last)d, or leave the time empty.")
                % {"first": FIRST_YEAR, "last": last}
            )


class ScheduleForm(forms.Form):
    opens_at = _MomentField(_("Opens"))
    closes_at = _MomentField(_("Closes"))

    def clean(self) -> dict[str, Any]:
        opens_at, closes_at = self.cleaned_data.get("opens_at"), self.cleaned_data.get("closes_at")
        if opens_at and closes_at and closes_at <= opens_at:
            raise forms.ValidationError(_("A test must close after it opens."))
        return self.cleaned_data


class ExtraTimeForm(forms.Form):
    member = forms.IntegerField()
    minutes = forms.IntegerField(min_value=0, max_value=600)


class ReopeningForm(forms.Form):
    minutes = _minutes(_("Minutes from now"))
    reason = forms.CharField(
        label=_("Reason"),
        max_length=200,
        required=False,
        help_text=_("It goes into the export, so do not write the student’s name."),
    )
