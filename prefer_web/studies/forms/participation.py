from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from prefer_web.core.forms import WrittenTextField, storable
from prefer_web.studies.background import Question
from prefer_web.studies.forms.design import MAX_PARAGRAPHS
from prefer_web.studies.participation.attempts import MAX_ANSWER_CHARACTERS
from prefer_web.writing.accepted import AcceptedField
from prefer_web.writing.forms import DraftForm

MOST_BUTTONS = 8
AGREEMENT = [
    (1, _("Strongly disagree")),
    (2, _("Disagree")),
    (3, _("Not sure")),
    (4, _("Agree")),
    (5, _("Strongly agree")),
]


class AnswersForm(DraftForm):
    """Each answer is sent under its paragraph's number.

    One that is not sent, or is too long, stays as it was.
    """

    title = text = None  # type: ignore[assignment]

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        sent = [n for n in range(1, MAX_PARAGRAPHS + 1) if str(n) in data]
        self.too_long = [n for n in sent if len(storable(data[str(n)])) > MAX_ANSWER_CHARACTERS]
        self.numbers = [n for n in sent if n not in self.too_long]
        for number in self.numbers:
            self.fields[str(number)] = WrittenTextField()
            self.fields[f"accepted-{number}"] = AcceptedField()

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        texts = {number: data.pop(str(number), "") for number in self.numbers}
        accepted = {number: data.pop(f"accepted-{number}", None) for number in self.numbers}
        return data | {"texts": texts, "accepted": accepted}


class BackgroundForm(forms.Form):
    def __init__(self, questions: list[Question], data: Any) -> None:
        super().__init__(data)
        for each in questions:
            choices = [("", _("No answer")), *each.choices]
            # On a phone, a menu would cut off a long choice.
            widget = forms.Select if len(choices) > MOST_BUTTONS else forms.RadioSelect
            self.fields[each.column] = (
                forms.ChoiceField(label=each.text, choices=choices, required=False, widget=widget)
                if each.choices
                else forms.CharField(label=each.text, max_length=200, required=False)
            )


class QuestionnaireForm(forms.Form):
    def __init__(self, statements: list[str], data: Any) -> None:
        super().__init__(data)
        for number, statement in enumerate(statements, start=1):
            self.fields[f"q{number}"] = forms.TypedChoiceField(
                label=statement,
                choices=AGREEMENT,
                coerce=int,
                empty_value=None,
                required=False,
                widget=forms.RadioSelect,
            )
        self.fields["comment"] = forms.CharField(
            label=_("Anything else that you want to say? Do not write your name."),
            max_length=5000,
            required=False,
            widget=forms.Textarea({"rows": 4}),
        )
