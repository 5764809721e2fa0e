from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from prefer_web.assignments.models import Assignment
from prefer_web.classes.models import Membership
from prefer_web.gradebook.exports import MOODLE_KEYS


class AssignmentChoice(forms.Form):
    assignment = forms.TypedChoiceField(label=_("Assignment"), coerce=int, required=False)

    def __init__(self, assignments: Sequence[Assignment], data: Any = None) -> None:
        super().__init__(data)
        self.assignments = assignments
        choices = [("", _("All assignments")), *((each.pk, each.title) for each in assignments)]
        self.fields["assignment"].choices = choices  # type: ignore[attr-defined]

    @property
    def chosen(self) -> list[Assignment]:
        return [
            each for each in self.assignments if self.cleaned_data["assignment"] in ("", each.pk)
        ]


class ExportForm(AssignmentChoice):
    format = forms.ChoiceField(label=_("File"))

    def __init__(
        self, assignments: Sequence[Assignment], members: Sequence[Membership], data: Any = None
    ) -> None:
        super().__init__(assignments, data)
        choices = [("xlsx", gettext("Excel workbook")), ("canvas", gettext("CSV for Canvas"))]
        for name, key in MOODLE_KEYS.items():
            without = sum(not key.of(member) for member in members)
            label = gettext("CSV for Moodle, by {key}").format(key=key.label)
            if without:
                label = gettext("{file} ({count} without one left out)").format(
                    file=label, count=without
                )
            if without < len(members):
                choices.append((name, label))
        self.fields["format"].choices = choices  # type: ignore[attr-defined]
