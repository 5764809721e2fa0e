"""What all forms share."""

from typing import Any

from django import forms
from django.forms.renderers import TemplatesSetting
from django.utils.translation import gettext_lazy as _

from paraphrase_engine.text import MAX_TEXT_CHARACTERS


class Renderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


class WrittenTextField(forms.CharField):
    """A writer's text exactly as the textarea holds it, so that offsets into it stay true."""

    widget = forms.Textarea
    default_error_messages = {
        "max_length": _(
            "The text has %(show_value)s characters. The limit is %(limit_value)s characters."
        )
    }

    def __init__(self, *, max_length: int = MAX_TEXT_CHARACTERS, **kwargs: Any) -> None:
        kwargs.setdefault("required", False)
        super().__init__(max_length=max_length, strip=False, **kwargs)

    def to_python(self, value: Any) -> str:
        return storable(super().to_python(value) or "")

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        # No maxlength: the browser would cut a long paste short without a word.
        return {}


def storable(text: str) -> str:
    """Line ends as a textarea counts them, and no NUL, which PostgreSQL refuses."""
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "\ufffd")


def first_error(form: forms.BaseForm) -> str:
    return str(next(iter(form.errors.values()))[0])
