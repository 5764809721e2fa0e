from datetime import datetime
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext as _

FIRST_YEAR = 2000
MAX_YEARS_AHEAD = 10


class _MomentInput(forms.DateTimeInput):
    input_type = "datetime-local"


class MomentField(forms.DateTimeField):
    """Near the ends of the calendar, a moment in one time zone does not exist in another."""

    def __init__(self, label: Any, **kwargs: Any) -> None:
        widget = _MomentInput(format="%Y-%m-%dT%H:%M")
        super().__init__(label=label, required=False, widget=widget, **kwargs)

    def validate(self, value: datetime | None) -> None:
        last = timezone.now().year + MAX_YEARS_AHEAD
        if value and not FIRST_YEAR <= value.year <= last:
            raise forms.ValidationError(
                _("Give a year from %(first)d to %(last)d, or leave the time empty.")
                % {"first": FIRST_YEAR, "last": last}
            )
