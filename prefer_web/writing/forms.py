from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from paraphrase_engine.english.spans import MAX_TEXT_CHARACTERS
from paraphrase_engine.phrases.answers import Level
from prefer_web.core.forms import WrittenTextField
from prefer_web.writing.accepted import AcceptedField
from prefer_web.writing.models import MAX_TITLE_CHARACTERS

_LARGEST_INTEGER = 2**31 - 1


class DraftForm(forms.Form):
    title = forms.CharField(max_length=MAX_TITLE_CHARACTERS, required=False)
    text = WrittenTextField()
    revision = forms.IntegerField(min_value=0, max_value=_LARGEST_INTEGER)
    window = forms.CharField(max_length=40)
    sequence = forms.IntegerField(min_value=1, max_value=_LARGEST_INTEGER)


class EssayForm(DraftForm):
    accepted = AcceptedField()


class WhereToLookForm(forms.Form):
    text = WrittenTextField()
    start = forms.IntegerField(min_value=0, max_value=MAX_TEXT_CHARACTERS)


class SelectionForm(forms.Form):
    """A selection in code points, with the words that the writer sees selected."""

    text = WrittenTextField()
    start = forms.IntegerField(min_value=0)
    end = forms.IntegerField(min_value=0)
    selected = WrittenTextField()
    level = forms.TypedChoiceField(
        choices=[(level, level) for level in Level],
        coerce=Level,
        required=False,
        empty_value=Level.ANY,
    )

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if not self.errors and data["text"][data["start"] : data["end"]] != data["selected"]:
            raise forms.ValidationError(_("The selection moved. Please select the words again."))
        return data


class SearchForm(forms.Form):
    phrase = forms.CharField(
        max_length=300, error_messages={"required": _("Type a word or phrase.")}
    )
