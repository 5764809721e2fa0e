from typing import Any

from django import forms
from django.utils.functional import Promise
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from paraphrase_engine.coach import comparison
from paraphrase_engine.english.spans import WORD
from prefer_web.coach import sources
from prefer_web.core.forms import WrittenTextField
from prefer_web.writing.models import count_words


class _Words(WrittenTextField):
    def __init__(self, most_words: int, if_empty: str | Promise, **kwargs: Any) -> None:
        self.most_words, self.if_empty = most_words, if_empty
        widget = forms.Textarea({"lang": "en", "rows": 12, "class": "written"})
        super().__init__(max_length=comparison.MOST_CHARACTERS, widget=widget, **kwargs)

    def validate(self, value: str) -> None:
        super().validate(value)
        if not WORD.search(value):
            raise forms.ValidationError(str(self.if_empty))
        if count_words(value) > self.most_words or comparison.is_too_long(value):
            message = gettext("This is too long for the coach. The limit is {limit:,} words.")
            raise forms.ValidationError(message.format(limit=self.most_words))


class SourceForm(forms.Form):
    text = _Words(
        sources.MOST_WORDS,
        _("Paste a text first."),
        label=_("The source"),
        help_text=_("The text that you want to put into your own words. One paragraph is best."),
    )
    citation = forms.CharField(
        label=_("Who wrote it, and when? (optional)"),
        help_text=_("For example: Lee, 2021"),
        max_length=500,
        required=False,
    )


class AttemptForm(forms.Form):
    text = _Words(
        comparison.MOST_WORDS, _("Write your paraphrase first."), label=_("Your paraphrase")
    )
