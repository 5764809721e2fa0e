"""A class list's upload, and the teacher's say in how it is read."""

import zlib
from dataclasses import dataclass
from typing import Any

from django import forms
from django.conf import settings
from django.core import signing
from django.utils.translation import gettext_lazy as _
from openpyxl.utils import get_column_letter

from paraphrase_engine.spreadsheets import MAX_BYTES, Row
from prefer_web.classes.rosters.columns import HEADING_SEARCH, Columns
from prefer_web.classes.rosters.entries import NO_HEADINGS, Roster
from prefer_web.core.code_pages import CodePageField

DETAILS = {
    "name": _("Whole name"),
    "given": _("First name"),
    "family": _("Surname"),
    "number": _("Student ID"),
    "login": _("Login, where there is no ID"),
    "email": _("Email"),
    "group": _("Group"),
}
_SALT = "roster file"
# For the other fields of a request that carries a file.
_SPARE_BYTES = 50_000


@dataclass(frozen=True)
class RosterFile:
    """The preview carries it back and forth, so that the server keeps no gradebook."""

    name: str
    content: bytes

    def packed(self) -> str:
        """Empty if it is too large for a form's field."""
        body = signing.b64_encode(zlib.compress(self.content, level=3)).decode()
        fits = len(body) + _SPARE_BYTES < settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        return signing.Signer(salt=_SALT).sign(f"{self.name}:{body}") if fits else ""

    @classmethod
    def unpack(cls, packed: str) -> "RosterFile":
        name, _colon, body = signing.Signer(salt=_SALT).unsign(packed).rpartition(":")
        return cls(name, zlib.decompress(signing.b64_decode(body.encode())))


class RosterFileForm(forms.Form):
    file = forms.FileField(
        label=_("Class list"),
        help_text=_(
            "A CSV or Excel file of up to 5,000 students, from Canvas, Moodle, Brightspace or your "
            "own spreadsheet. It needs their names. Student IDs, emails and groups are optional."
        ),
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx"}),
    )

    def __init__(self, data: Any = None, files: Any = None) -> None:
        super().__init__(data, files)
        self.fields["file"].required = not self.data.get("packed")

    def clean_file(self) -> RosterFile:
        if upload := self.cleaned_data["file"]:
            return RosterFile(upload.name, upload.read(MAX_BYTES + 1))
        try:
            return RosterFile.unpack(self.data["packed"])
        except signing.BadSignature as error:
            raise forms.ValidationError(_("Choose the file again.")) from error


class LayoutForm(forms.Form):
    """How to read the file. What the teacher has left as it was found is found afresh."""

    code_page = CodePageField()
    headings_in = forms.IntegerField(
        label=_("Headings"), required=False, min_value=NO_HEADINGS, widget=forms.Select
    )
    found_headings_in = forms.IntegerField(required=False, widget=forms.HiddenInput)
    found_columns = forms.JSONField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: Any = None, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        for detail, label in DETAILS.items():
            self.fields[detail] = forms.IntegerField(
                label=label, required=False, min_value=0, widget=forms.Select
            )

    def chosen(self) -> dict[str, Any]:
        """The options of `read_roster` that the teacher has set."""
        self.is_valid()
        values = {name: value for name, value in self.cleaned_data.items() if value is not None}
        chosen = {"code_page": values.get("code_page", "")}
        if values.get("headings_in") != values.get("found_headings_in"):
            chosen["headings_in"] = values.get("headings_in")
        columns = {detail: values[detail] for detail in DETAILS if detail in values}
        if columns and columns != values.get("found_columns"):
            chosen["columns"] = _with_one_kind_of_name(columns)
        return chosen

    @classmethod
    def showing(cls, roster: Roster, chosen: dict[str, Any]) -> "LayoutForm":
        headings = roster.heading_row or Row(NO_HEADINGS, ())
        layout = {"headings_in": headings.number, "columns": roster.columns}
        found = {f"found_{name}": value for name, value in layout.items() if name not in chosen}
        form = cls(initial=layout | found | roster.columns | {"code_page": roster.table.code_page})
        if not roster.table.code_page:
            del form.fields["code_page"]
        rows = roster.table.rows[:HEADING_SEARCH]
        form.fields["headings_in"].widget.choices = [
            (NO_HEADINGS, _("There are none")),
            *((row.number, _("Row %(row)d: %(cells)s") % _sample(row)) for row in rows),
        ]
        # With no headings, the first cell that holds something tells what a column is.
        samples = [row for row in rows if row.number >= headings.number]
        columns = [
            (place, f"{get_column_letter(place + 1)}: {_first_filled(samples, place)}")
            for place in range(max((len(row.cells) for row in samples), default=0))
        ]
        for detail in DETAILS:
            form.fields[detail].widget.choices = [("", _("None")), *columns]
        return form

    @classmethod
    def asking_for_code_page(cls, tried: str, sent: "LayoutForm") -> "LayoutForm":
        """No row could be read, so the other choices wait unseen."""
        form = cls(initial=sent.cleaned_data | {"code_page": tried})
        for name in ("headings_in", *DETAILS):
            form.fields[name].widget = forms.HiddenInput()
        return form


def _with_one_kind_of_name(columns: Columns) -> Columns:
    """Choosing one half beside the whole name says that the "whole" name is the other half."""
    halves: Columns = {half: columns.pop(half) for half in ("given", "family") if half in columns}
    if "name" in columns and len(halves) == 1:
        whole = columns.pop("name")
        if whole not in halves.values():
            halves = {"given": whole, "family": whole} | halves
    return columns if "name" in columns else columns | halves


def _sample(row: Row) -> dict[str, object]:
    return {"row": row.number, "cells": " · ".join(filter(None, row.cells))[:60]}


def _first_filled(rows: list[Row], place: int) -> str:
    return next(filter(None, (row.cell(place) for row in rows)), "")[:40]
