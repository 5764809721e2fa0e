from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from paraphrase_engine.sentences.briefs import Style
from prefer_web.core.forms import WrittenTextField


class CursorForm(forms.Form):
    """The cursor counts code points."""

    text = WrittenTextField()
    cursor = forms.IntegerField(min_value=0)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if not self.errors and data["cursor"] > len(data["text"]):
            raise forms.ValidationError(_("Click in a sentence first."))
        return data


class RewriteForm(CursorForm):
    style = forms.TypedChoiceField(
        choices=[(each, each) for each in Style],
        coerce=Style,
        required=False,
        empty_value=Style.SAME,
    )
