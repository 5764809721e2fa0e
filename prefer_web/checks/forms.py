from django import forms

from prefer_web.checks.models import MAX_PLACE_CHARACTERS
from prefer_web.core.forms import WrittenTextField

_LARGEST_INTEGER = 2**31 - 1


class TextForm(forms.Form):
    text = WrittenTextField()


class WatchForm(forms.Form):
    draft = forms.IntegerField(min_value=0, max_value=_LARGEST_INTEGER)
    revision = forms.IntegerField(min_value=0, max_value=_LARGEST_INTEGER)


class IgnoreForm(forms.Form):
    place = WrittenTextField(max_length=MAX_PLACE_CHARACTERS, required=True)
