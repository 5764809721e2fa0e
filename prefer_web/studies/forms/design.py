import re
from typing import Any

from django import forms
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from paraphrase_engine.english.spans import phrase_key
from paraphrase_engine.errors import InputError
from prefer_web.accounts.models import User
from prefer_web.classes.models import Classroom
from prefer_web.core.forms import lines_of
from prefer_web.core.moments import MomentField
from prefer_web.studies.background import questions_of
from prefer_web.studies.designs import FORMS, set_paragraphs
from prefer_web.studies.models import EXTRAS, Arm, Period, Phase, Study, Tool
from prefer_web.studies.models.design import MAX_WEEKS, METHODS
from prefer_web.studies.targets import Marked, read_marks

MAX_ARMS = 6
MAX_PARAGRAPHS = 20
MAX_PARAGRAPH_CHARACTERS = 2000
MAX_STATEMENTS = 30
MAX_QUESTIONS = 20
# Each has a key of its own on the rating page.
MAX_LEVELS = 10


class NewStudyForm(forms.Form):
    classroom = forms.ModelChoiceField(Classroom.objects.none(), label=_("Class"), empty_label=None)
    title = forms.CharField(label=_("Title"), max_length=150, initial=_("Paraphrasing study"))

    def __init__(self, teacher: User, data: Any) -> None:
        super().__init__(data)
        self.fields["classroom"].queryset = teacher.taught_classes.filter(archived=False)  # type: ignore[attr-defined]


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

    weeks = forms.IntegerField(
        label=_("Treatment period, in weeks"),
        min_value=1,
        max_value=MAX_WEEKS,
        required=False,
        help_text=_(
            "Between the tests, each student has only their arm’s help, in the editor and in "
            "assignments. Leave it empty for no treatment period."
        ),
    )
    more_classes = forms.ModelMultipleChoiceField(
        Classroom.objects.none(),
        label=_("More classes"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text=_("Every class gets every arm: chance works within each class."),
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
            "prefilled",
            "aided_post_test",
            "rubric",
            "asks_background",
            "background_questions",
        ]
        widgets = {
            "consent_text": forms.Textarea({"rows": 14}),
            "instructions": forms.Textarea({"rows": 3}),
            "questions": forms.Textarea({"rows": 4}),
            "rubric": forms.Textarea({"rows": 6}),
            "background_questions": forms.Textarea({"rows": 3}),
        }
        help_texts = {
            "consent_text": _(
                "Adapt it to your school’s or ethics board’s rules. Prefer adds what a treatment "
                "period and background questions mean for a student: see the preview."
            )
        }

    def __init__(self, data: Any, study: Study, teacher: User) -> None:
        paragraphs = list(study.paragraphs.all())
        typed = {
            form: "\n\n".join(each.marked.bracketed() for each in paragraphs if each.form == form)
            for form in FORMS
        }
        minutes = dict(study.phases.values_list("kind", "minutes"))
        period = study.treatment_period
        chosen = [each.classroom_id for each in study.classes.exclude(classroom=study.classroom)]
        initial = {**typed, **minutes, "weeks": period and period.weeks, "more_classes": chosen}
        super().__init__(data, instance=study, initial=initial)
        # The main teacher always has the study, so it may show them only students of their own.
        shared = teacher.taught_classes.filter(archived=False).filter(
            teachers=study.classroom.teacher_id
        )
        classes = Classroom.objects.filter(Q(pk__in=shared) | Q(pk__in=chosen))
        self.fields["more_classes"].queryset = classes.exclude(pk=study.classroom_id)  # type: ignore[attr-defined]

    def clean_rubric(self) -> str:
        if not 2 <= len(lines_of(self.cleaned_data["rubric"])) <= MAX_LEVELS:
            raise forms.ValidationError(_("Give 2 to %d levels, one on each line.") % MAX_LEVELS)
        return self.cleaned_data["rubric"]

    def clean_background_questions(self) -> str:
        typed = self.cleaned_data["background_questions"]
        questions = questions_of(Study(asks_background=False, background_questions=typed))
        if len(questions) > MAX_QUESTIONS:
            raise forms.ValidationError(_("There can be up to %d questions.") % MAX_QUESTIONS)
        if not all(each.text and len(each.choices) != 1 for each in questions):
            raise forms.ValidationError(
                _("Start each line with its question, and give it two or more choices, or none.")
            )
        return typed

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
        if weeks := self.cleaned_data["weeks"]:
            Period.objects.update_or_create(study=study, defaults={"weeks": weeks})
        else:
            Period.objects.filter(study=study).delete()
        study.classes.exclude(classroom=study.classroom).delete()
        for classroom in self.cleaned_data["more_classes"]:
            study.classes.create(classroom=classroom)
        return study


class ArmForm(forms.ModelForm):
    method = forms.ChoiceField(
        label=_("Ranking method"), choices=[("", _("The study’s")), *METHODS], required=False
    )
    extras = forms.MultipleChoiceField(
        label=_("Also"),
        choices=[(tool.value, tool.label) for tool in EXTRAS],
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )

    class Meta:
        model = Arm
        fields = ["name", "tool", "method", "link", "extras"]

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        data["extras"] = [tool.value for tool in EXTRAS if tool in data.get("extras", ())]
        if data.get("tool") != Tool.PREFER:
            data["method"] = ""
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


class ScheduleForm(forms.Form):
    opens_at = MomentField(_("Opens"))
    closes_at = MomentField(_("Closes"))

    def clean(self) -> dict[str, Any]:
        opens_at, closes_at = self.cleaned_data.get("opens_at"), self.cleaned_data.get("closes_at")
        if opens_at and closes_at and closes_at <= opens_at:
            raise forms.ValidationError(_("A test must close after it opens."))
        return self.cleaned_data


class PeriodForm(forms.Form):
    starts_at = MomentField(_("Starts"))
    ends_at = MomentField(_("Ends"))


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
