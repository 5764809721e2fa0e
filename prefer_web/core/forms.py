"""What all forms share."""

from typing import Any

from django import forms
from django.forms.renderers import TemplatesSetting
from django.utils.translation import gettext as _

from paraphrase_engine.english.spans import MAX_TEXT_CHARACTERS
from paraphrase_engine.errors import InputError


class Renderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


class WrittenTextField(forms.CharField):
    """A writer's text exactly as the textarea holds it, so that offsets into it stay true."""

    widget = forms.Textarea

    def __init__(self, *, max_length: int = MAX_TEXT_CHARACTERS, **kwargs: Any) -> None:
        kwargs.setdefault("required", False)
        # Not passed on: with a maxlength, the browser would cut a long paste short without a word.
        self.limit = max_length
        super().__init__(strip=False, **kwargs)

    def to_python(self, value: Any) -> str:
        return storable(super().to_python(value) or "")

    def validate(self, value: str) -> None:
        super().validate(value)
        if len(value) > self.limit:
            message = _("The text has {length:,} characters. The limit is {limit:,}.")
            raise forms.ValidationError(message.format(length=len(value), limit=self.limit))


def storable(text: str) -> str:
    """Line ends as a textarea counts them, and no NUL, which PostgreSQL refuses."""
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "\ufffd")


def lines_of(text: str) -> list[str]:
    """The entries of a field that takes one on each line."""
    return [line.strip() for line in text.splitlines() if line.strip()]


def first_error(form: forms.BaseForm) -> str:
    return str(next(iter(form.errors.values()))[0])


def checked(form: forms.BaseForm) -> dict[str, Any]:
    """The cleaned data of a form that a script sent, which has no page to show errors on."""
    if not form.is_valid():
        raise InputError(first_error(form))
    return form.cleaned_data
