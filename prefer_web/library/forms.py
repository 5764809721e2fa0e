from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext_lazy as _

from paraphrase_engine.english.spans import MAX_PHRASE_WORDS, phrase_key
from paraphrase_engine.errors import InputError
from paraphrase_engine.library.builds.request import DEFAULT_PHRASE_WORDS, Request
from paraphrase_engine.library.builds.starter import own_source_name
from prefer_web.core.code_pages import CODE_PAGES
from prefer_web.core.languages import language_choices
from prefer_web.library.labels import REGISTERS

MAX_UPLOAD_BYTES = 5 * 10**9
TOO_LARGE = _("The files are larger than 5 GB in all. Compress them, or use the command line.")
ENCODINGS = {"": _("Not chosen"), "utf-8": _("Unicode (UTF-8)"), **CODE_PAGES}


class _FilesInput(forms.FileInput):
    allow_multiple_selected = True


class _FilesField(forms.FileField):
    widget = _FilesInput

    def clean(self, data: Any, initial: Any = None) -> list[UploadedFile]:
        clean_one = super().clean
        files = [clean_one(each, initial) for each in data or [None]]
        if sum(file.size for file in files) > MAX_UPLOAD_BYTES:
            raise forms.ValidationError(TOO_LARGE)
        return files


class UploadForm(forms.Form):
    uploads = _FilesField(
        label=_("Files"),
        help_text=_("For parallel text in two files, choose both. Up to 5 GB; archives are fine."),
    )
    name = forms.CharField(
        label=_("Name"),
        max_length=50,
        help_text=_("Such as “Academic phrases”. The name of an existing source updates that one."),
    )
    licence = forms.CharField(label=_("Licence (optional)"), max_length=200, required=False)
    credit = forms.CharField(
        label=_("Credit (optional)"),
        max_length=300,
        required=False,
        help_text=_("Who made it. Everyone can read this on the credits page."),
    )

    def clean_name(self) -> str:
        try:
            own_source_name(self.cleaned_data["name"])
        except InputError as error:
            raise forms.ValidationError(str(error)) from error
        return self.cleaned_data["name"]

    def request(self) -> Request:
        title, licence, credit = (self.cleaned_data[key] for key in ("name", "licence", "credit"))
        return Request(own_source_name(title), title=title, licence=licence, credit=credit)


def _languages() -> list[tuple[str, Any]]:
    return language_choices(str(_("Work it out from the text")))


class OptionsForm(forms.Form):
    language = forms.ChoiceField(label=_("The other language"), choices=_languages, required=False)
    encoding = forms.ChoiceField(label=_("Encoding"), choices=ENCODINGS, required=False)
    register = forms.ChoiceField(
        label=_("Kind of English in its sentences"),
        choices={"": _("Work it out from the text"), **REGISTERS},
        required=False,
    )
    phrase_words = forms.IntegerField(
        label=_("Longest phrase to take from parallel text, in words"),
        min_value=1,
        max_value=MAX_PHRASE_WORDS,
        initial=DEFAULT_PHRASE_WORDS,
    )


class VersionForm(forms.Form):
    version = forms.IntegerField()


def _check_phrase(text: str) -> None:
    if not 0 < len(phrase_key(text).split()) <= MAX_PHRASE_WORDS:
        raise forms.ValidationError(
            _("“%(text)s” is not a phrase of 1 to %(limit)d words."),
            params={"text": text[:60], "limit": MAX_PHRASE_WORDS},
        )


class TryForm(forms.Form):
    phrase = forms.CharField(label=_("Phrase"), max_length=200, validators=[_check_phrase])
    source = forms.ChoiceField(label=_("Look in"), required=False)

    def __init__(self, data: Any, sources: list[tuple[str, str]], **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.fields["source"].choices = [("", _("All sources that are on")), *sources]  # type: ignore[attr-defined]


class BlockForm(forms.Form):
    phrases = forms.CharField(
        label=_("Words or phrases, one on each line"),
        max_length=200_000,
        widget=forms.Textarea(attrs={"rows": 3}),
        help_text=_("A word is blocked in all its forms: “cheat” blocks “cheating” too."),
    )

    def clean_phrases(self) -> list[str]:
        # A pasted "a, b, c" is three entries, not one phrase that nobody would ever be offered.
        text = self.cleaned_data["phrases"].translate(str.maketrans(",;\t", "\n\n\n"))
        phrases = [line for line in text.splitlines() if line.strip()]
        for phrase in phrases:
            _check_phrase(phrase)
        return phrases
