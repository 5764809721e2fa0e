import json
import re
from decimal import Decimal
from typing import Any

from django import forms
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from prefer_web.assignments.models import (
    HIGHEST_MARK,
    Assignment,
    Comment,
    Criterion,
    Draft,
    Feedback,
    Marking,
)
from prefer_web.classes.models import Checking
from prefer_web.coach.sources import MOST_WORDS
from prefer_web.core.forms import WrittenTextField, lines_of, storable
from prefer_web.core.moments import MomentField
from prefer_web.writing.forms import DraftForm
from prefer_web.writing.models import count_words

MOST_CRITERIA = 8
MOST_COMMENTS = 300
MAX_COMMENT_CHARACTERS = 2000
MAX_GENERAL_CHARACTERS = 10_000
MAX_WORD_LIMIT = 20_000

_CRITERION = re.compile(r"(?P<name>\S.{0,99}?) ?[:：] ?(?P<points>\d{1,4})")


def _text(label: Any, limit: int, rows: int, **options: Any) -> WrittenTextField:
    widget = forms.Textarea({"rows": rows})
    return WrittenTextField(label=label, max_length=limit, widget=widget, **options)


def _word_limit(label: Any) -> forms.IntegerField:
    return forms.IntegerField(label=label, required=False, min_value=1, max_value=MAX_WORD_LIMIT)


class RubricField(forms.Field):
    """A criterion on each line, as in "Own words: 4"."""

    widget = forms.Textarea({"rows": 3})

    def prepare_value(self, value: list[Criterion] | str | None) -> str:
        if isinstance(value, list):
            return "\n".join(f"{each['name']}: {each['points']}" for each in value)
        return value or ""

    def to_python(self, value: Any) -> list[Criterion]:
        lines = lines_of(storable(self.prepare_value(value)))
        rubric = [self._criterion(" ".join(line.split())) for line in lines]
        if len(rubric) > MOST_CRITERIA:
            raise forms.ValidationError(_("A rubric can have up to %d parts.") % MOST_CRITERIA)
        if sum(each["points"] for each in rubric) > HIGHEST_MARK:
            raise forms.ValidationError(_("The points can add up to %d at most.") % HIGHEST_MARK)
        return rubric

    def _criterion(self, line: str) -> Criterion:
        match = _CRITERION.fullmatch(line)
        if not match or not int(match["points"]):
            message = _("“%s” needs a short name, a colon and whole points, as in “Meaning: 4”.")
            raise forms.ValidationError(message % line[:120])
        return Criterion(name=match["name"], points=int(match["points"]))


class AssignmentForm(forms.ModelForm):
    kind = forms.ChoiceField(label=_("Kind"), choices=Assignment.Kind, widget=forms.RadioSelect)
    prompt = _text(_("Prompt"), 5000, 3, help_text=_("What the students should do."))
    source = _text(
        _("Source"),
        12_000,
        8,
        help_text=_("Up to 1,000 words. Students see it beside their text. An essay needs none."),
    )
    protected_terms = _text(
        _("Protected terms"),
        2000,
        2,
        help_text=_(
            "One on each line. They do not count as copying, and corrections and rewrites leave"
            " them as they are."
        ),
    )
    min_words = _word_limit(_("Fewest words"))
    max_words = _word_limit(_("Most words"))
    opens_at = MomentField(_("Opens"))
    due_at = MomentField(_("Deadline"))
    checking = forms.ChoiceField(label=_("Likely mistakes"), choices=Checking)
    max_mark = forms.IntegerField(
        label=_("Highest mark"), required=False, min_value=1, max_value=HIGHEST_MARK
    )
    rubric = RubricField(
        label=_("Rubric"),
        required=False,
        help_text=_(
            "Optional. One part on each line, with its points, as in “Meaning: 4”. The highest"
            " mark is then their sum."
        ),
    )

    class Meta:
        model = Assignment
        fields = (
            *("kind", "title", "prompt", "source", "citation", "protected_terms"),
            *("min_words", "max_words", "opens_at", "due_at"),
            *("checking", "phrases", "rewrites", "coach", "max_mark", "rubric"),
        )
        labels = {
            "title": _("Title"),
            "citation": _("Citation"),
            "phrases": _("Suggestions for words and phrases"),
            "rewrites": _("Rewrites of whole sentences"),
            "coach": _("The coach, which compares a paraphrase with its source"),
        }
        help_texts = {"citation": _("The author, the year and the title of the source.")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pk and _has_marks(self.instance):
            for name in ("max_mark", "rubric"):
                self.fields[name].disabled = True
                self.fields[name].help_text = _("This is fixed, because marks have been given.")

    def clean_source(self) -> str:
        source = self.cleaned_data["source"].strip()
        if (words := count_words(source)) > MOST_WORDS:
            message = _("The source has {words:,} words. The limit is {limit:,}.")
            raise forms.ValidationError(message.format(words=words, limit=MOST_WORDS))
        return source

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if data.get("kind") == Assignment.Kind.PARAPHRASE and data.get("source") == "":
            self.add_error("source", _("A paraphrase needs a source."))
        if (least := data.get("min_words")) and (most := data.get("max_words")) and most < least:
            self.add_error("max_words", _("This is less than the fewest words."))
        if (opens := data.get("opens_at")) and (due := data.get("due_at")) and due <= opens:
            self.add_error("due_at", _("The deadline must come after the opening time."))
        if rubric := data.get("rubric"):
            data["max_mark"] = sum(each["points"] for each in rubric)
        elif not data.get("max_mark") and not self.has_error("max_mark"):
            self.add_error("max_mark", _("Give the highest mark, or a rubric."))
        return data


def _has_marks(assignment: Assignment) -> bool:
    marked = Q(draft__work__assignment=assignment) & (Q(mark__isnull=False) | ~Q(scores=[]))
    return Marking.objects.filter(marked).exists() or Feedback.objects.filter(marked).exists()


def _points(most: int) -> forms.DecimalField:
    return forms.DecimalField(required=False, min_value=0, max_value=most, decimal_places=2)


class MarkingForm(DraftForm):
    """What the marking page saves. With a rubric, the mark is the sum of all its scores."""

    title = text = None  # type: ignore[assignment]
    general = WrittenTextField(max_length=MAX_GENERAL_CHARACTERS)
    comments = forms.CharField()
    # One number or "" for each criterion, or for the mark if there is no rubric.
    points = forms.CharField()

    def __init__(self, data: Any, draft: Draft) -> None:
        super().__init__(data)
        self.draft, self.assignment = draft, draft.work.assignment

    def clean_comments(self) -> list[Comment]:
        try:
            comments = [self._comment(**each) for each in json.loads(self.cleaned_data["comments"])]
        except (ValueError, TypeError, AttributeError, RecursionError):
            raise forms.ValidationError(_("The comments are damaged. Reload the page.")) from None
        if len(comments) > MOST_COMMENTS:
            raise forms.ValidationError(_("A draft can have up to %d comments.") % MOST_COMMENTS)
        written = {each["id"]: each for each in comments if each["text"].strip()}
        return sorted(written.values(), key=lambda each: (each["start"], each["end"]))

    def _comment(self, *, id: str, start: int, end: int, text: str) -> Comment:
        placed = type(start) is type(end) is int and 0 <= start < end <= len(self.draft.text)
        if not (placed and re.fullmatch(r"[a-z0-9]{1,20}", id)):
            raise ValueError(id)
        # JSON can carry half a surrogate pair, which no database stores.
        text = text.encode(errors="replace").decode()
        text = WrittenTextField(max_length=MAX_COMMENT_CHARACTERS).clean(text)
        return Comment(id=id, start=start, end=end, text=text)

    def clean_points(self) -> list[Decimal | None]:
        highest = [each["points"] for each in self.assignment.rubric] or [self.assignment.max_mark]
        try:
            typed = zip(highest, json.loads(self.cleaned_data["points"]), strict=True)
            return [_points(most).clean(value) for most, value in typed]
        except (ValueError, TypeError, RecursionError):
            message = _("The rubric has changed. Copy your newest comments, and reload the page.")
            raise forms.ValidationError(message) from None

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if points := data.pop("points", None):
            scored = self.assignment.rubric and any(each is not None for each in points)
            scores = [None if each is None else float(each) for each in points]
            data |= {
                "scores": scores if scored else [],
                "mark": None if None in points else sum(points),
            }
        return data


class ReturnForm(forms.Form):
    revise = forms.BooleanField(required=False)
    revision = forms.IntegerField(required=False)


class SavedCommentForm(forms.Form):
    text = _text(_("New comment"), MAX_COMMENT_CHARACTERS, 2, required=True)

    def clean_text(self) -> str:
        if text := self.cleaned_data["text"].strip():
            return text
        raise forms.ValidationError(_("Write the comment first."))
