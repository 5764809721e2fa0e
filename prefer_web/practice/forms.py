from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from paraphrase_engine.code_pages import WrongCodePage
from paraphrase_engine.english.spans import MAX_PHRASE_CHARACTERS, MAX_PHRASE_WORDS, phrase_key
from paraphrase_engine.errors import InputError
from paraphrase_engine.spreadsheets import MAX_BYTES, read_table
from prefer_web.core.code_pages import CodePageField, assumption, misfit
from prefer_web.core.forms import WrittenTextField
from prefer_web.practice import word_lists
from prefer_web.practice.models import Origin, SavedPhrase
from prefer_web.practice.word_lists import MOST_CHARACTERS, MOST_ITEMS, Line

_ENGLISH = {"lang": "en", "autocapitalize": "none", "autocomplete": "off"}


class KeepForm(forms.Form):
    translation = forms.CharField(max_length=MOST_CHARACTERS, required=False)


class EntryForm(forms.ModelForm):
    paraphrase = forms.CharField(
        label=_("Word or phrase, in English"),
        max_length=MAX_PHRASE_CHARACTERS,
        widget=forms.TextInput(_ENGLISH | {"autofocus": True}),
    )
    translation = forms.CharField(
        label=_("Meaning"),
        help_text=_("Optional, in any language."),
        max_length=MOST_CHARACTERS,
        required=False,
        widget=forms.TextInput({"dir": "auto", "autocomplete": "off"}),
    )
    sentence = forms.CharField(
        label=_("Your sentence"),
        help_text=_("Optional. Use the word or phrase in it."),
        max_length=1200,
        required=False,
        widget=forms.Textarea({"rows": 3, "lang": "en"}),
    )

    class Meta:
        model = SavedPhrase
        fields = ["paraphrase", "translation", "sentence"]

    def clean_paraphrase(self) -> str:
        words, saved = " ".join(self.cleaned_data["paraphrase"].split()), self.instance
        if not word_lists.is_phrase(words):
            message = _("Type an English word, or a phrase of up to {most} words.")
            raise forms.ValidationError(message.format(most=MAX_PHRASE_WORDS))
        if phrase_key(words) != phrase_key(saved.paraphrase):
            # Or a card would say that the new words mean, or correct, what the old ones replaced.
            saved.origin, saved.phrase, saved.mistakes = Origin.OWN, "", []
        others = saved.user.phrasebook.exclude(pk=saved.pk).filter(phrase=saved.phrase)
        if words != saved.paraphrase and others.filter(paraphrase__iexact=words).exists():
            raise forms.ValidationError(_("Your phrasebook already has these words."))
        return words

    def clean_sentence(self) -> str:
        return " ".join(self.cleaned_data["sentence"].split())


class AnswerForm(forms.Form):
    turn = forms.IntegerField(min_value=0, max_value=2**31 - 2, widget=forms.HiddenInput)
    # Of the gap that was shown, since the entry's exercise may have been made anew.
    gap = forms.CharField(widget=forms.HiddenInput)
    answer = forms.CharField(max_length=300, required=False)


class WordListForm(forms.Form):
    title = forms.CharField(label=_("Title"), max_length=100)
    text = WrittenTextField(
        label=_("Words and phrases"),
        help_text=_(
            "One on each line. A meaning and an example sentence may follow, each after a | sign. "
            "You can also paste these three columns from a spreadsheet."
        ),
        max_length=MOST_ITEMS * 3 * MOST_CHARACTERS,
        widget=forms.Textarea(
            {"rows": 10, "placeholder": "carry out | to do | We carried out a survey.\nevidence"}
        ),
    )
    picked = forms.MultipleChoiceField(
        label=_("Add from what the class looked up"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    # The list's newest item when the page was opened.
    newest = forms.IntegerField(required=False, widget=forms.HiddenInput)

    def __init__(self, *args: Any, looked_up: Sequence[str], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if looked_up:
            self.fields["picked"].choices = [(key, key) for key in looked_up]  # type: ignore[attr-defined]
        else:
            del self.fields["picked"]

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if "text" in data:
            try:
                lines = word_lists.read_lines("\n".join([data["text"], *data.get("picked", ())]))
            except InputError as mistake:
                raise forms.ValidationError({"text": str(mistake)}) from None
            if not lines:
                self.add_error("text", _("Add at least one word."))
            data["lines"] = lines
        return data


class ListFileForm(forms.Form):
    file = forms.FileField(
        label=_("Add from a file"),
        help_text=_("CSV, Excel or text: the words, then any meanings and example sentences."),
        required=False,
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx"}),
    )
    code_page = CodePageField(help_text=_("Used only if the file is not Unicode."))

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if self.errors:
            return data
        if not (file := data["file"]):
            raise forms.ValidationError({"file": _("Choose a file.")})
        try:
            content, code_page = file.read(MAX_BYTES + 1), data["code_page"]
            table = read_table(content, file.name, max_rows=MOST_ITEMS + 10, code_page=code_page)
        except WrongCodePage as wrong:
            raise forms.ValidationError({"file": misfit(wrong.code_page)}) from None
        except InputError as mistake:
            raise forms.ValidationError({"file": str(mistake)}) from None
        lines: list[Line] = [each for each in word_lists.lines_in(table) if any(each)]
        if not any(phrase_key(line.words) for line in lines):
            raise forms.ValidationError({"file": _("The file has no words.")})
        notes = [table.code_page and assumption(table.code_page)]
        if table.other_sheets:
            notes.append(_("Only one sheet was read, and not: %s.") % ", ".join(table.other_sheets))
        return data | {"lines": lines, "notes": list(filter(None, notes))}
