from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from paraphrase_engine.english.spans import phrase_key
from paraphrase_engine.errors import InputError
from prefer_web.accounts.models import Role, User
from prefer_web.studies.models import Answer, Candidate
from prefer_web.studies.models.design import METHODS
from prefer_web.studies.scores.changes import Change, Words
from prefer_web.studies.targets import Marked, read_marks

MAX_PHRASES = 500
PHRASE_SCORES = [
    (0, _("Wrong meaning, or not English")),
    (1, _("Close, or right only in some sentences")),
    (2, _("Same meaning and grammar")),
]


class NewRaterForm(forms.Form):
    name = forms.CharField(label=_("A new rater’s name"), max_length=200)


class KnownRaterForm(forms.Form):
    username = forms.CharField(label=_("Or a teacher’s or rater’s username"), max_length=150)

    def clean_username(self) -> User:
        staff = User.objects.exclude(role=Role.STUDENT)
        if user := staff.filter(username__iexact=self.cleaned_data["username"]).first():
            return user
        raise forms.ValidationError(_("No teacher or rater has this username."))


class RatingForm(forms.Form):
    """The page counts in words: a change is [first, stop] in each text, and its verdict."""

    score = forms.TypedChoiceField(
        coerce=int,
        error_messages={"required": _("Give the answer a score.")},
    )
    changes = forms.JSONField(required=False)

    def __init__(self, answer: Answer, data: Any) -> None:
        super().__init__(data)
        self.levels = answer.paragraph.study.score_levels
        self.fields["score"].choices = list(enumerate(self.levels))  # type: ignore[attr-defined]
        self.source, self.answer = Words(answer.paragraph.text), Words(answer.text)

    def runs_of(self, changes: Sequence[Change]) -> list[list[int | None]]:
        return [
            [*self.source.run(c.source), *self.answer.run(c.answer), c.correct] for c in changes
        ]

    def clean_changes(self) -> list[Change]:
        rows = self.cleaned_data["changes"] or []
        if not isinstance(rows, list):
            raise forms.ValidationError(_("The changes could not be read."))
        changes = [self._change(row) for row in rows]
        for side in ([c.source for c in changes], [c.answer for c in changes]):
            spans = sorted(span for span in side if span.start < span.end)
            if any(first.end > second.start for first, second in pairwise(spans)):
                raise forms.ValidationError(_("Two changes share a word."))
        return changes

    def _change(self, row: Any) -> Change:
        match row:
            case [_, _, _, _, None]:
                raise forms.ValidationError(_("Mark each change as correct or not."))
            case [int(a), int(b), int(c), int(d), bool(correct)] if (
                0 <= a <= b <= len(self.source.spans)
                and 0 <= c <= d <= len(self.answer.spans)
                and (a < b or c < d)
            ):
                return Change(self.source.span(a, b), self.answer.span(c, d), correct)
        raise forms.ValidationError(_("The changes could not be read."))


class VerdictsForm(forms.Form):
    def __init__(self, candidates: Sequence[Candidate], data: Any, given: dict[int, int]) -> None:
        super().__init__(data)
        for candidate in candidates:
            self.fields[str(candidate.pk)] = forms.TypedChoiceField(
                label=candidate.text,
                choices=[(score, score) for score, _meaning in PHRASE_SCORES],
                coerce=int,
                initial=given.get(candidate.pk),
                widget=forms.RadioSelect,
            )


class ComparisonForm(forms.Form):
    title = forms.CharField(label=_("Title"), max_length=150)
    methods = forms.MultipleChoiceField(
        label=_("Ranking methods"),
        choices=METHODS,
        initial=["prw", "pr", "sbp"],
        widget=forms.CheckboxSelectMultiple,
    )
    phrases = forms.CharField(
        label=_("Phrases"),
        max_length=200_000,
        help_text=_(
            "One on each line, up to 500. To give a phrase a sentence, write the sentence with "
            "the phrase in [square brackets]."
        ),
        widget=forms.Textarea({"rows": 14, "lang": "en"}),
    )

    def clean_phrases(self) -> list[Marked]:
        phrases: dict[tuple[str, ...], Marked] = {}
        for number, line in enumerate(self.cleaned_data["phrases"].splitlines(), start=1):
            if not line.strip():
                continue
            try:
                marked = read_marks(line if "[" in line else f"[{line.strip()}]")
            except InputError as mistake:
                raise forms.ValidationError(
                    _("Line %(number)d: %(mistake)s") % {"number": number, "mistake": mistake}
                ) from mistake
            # A repeated phrase would count twice.
            for span in marked.spans:
                text = marked.text
                place = (text[: span.start], span.of(text), text[span.end :])
                phrases.setdefault(tuple(map(phrase_key, place)), Marked(text, (span,)))
        if len(phrases) > MAX_PHRASES:
            raise forms.ValidationError(_("There can be up to %d phrases.") % MAX_PHRASES)
        return list(phrases.values())
