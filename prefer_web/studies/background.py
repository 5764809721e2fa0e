"""Questions about the students themselves, and whether their answers could identify them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from prefer_web.core.forms import lines_of
from prefer_web.core.languages import language_choices
from prefer_web.studies.models import Study

BUILT_IN = ("first_language", "proficiency")
# A student can hide only among at least so many with the same answers, themselves included.
SMALLEST_CROWD = 3


@dataclass(frozen=True)
class Question:
    # Its name in the export.
    column: str
    text: str
    # (stored, shown). Without any, students answer in their own words.
    choices: Sequence[tuple[str, str]]


def questions_of(study: Study) -> list[Question]:
    own = [
        Question(
            f"background{number}", text, [(each, each) for each in dict.fromkeys(choices) if each]
        )
        for number, line in enumerate(lines_of(study.background_questions), start=1)
        for text, *choices in [[part.strip() for part in line.split("|")]]
    ]
    return [*_built_in(), *own] if study.asks_background else own


def _built_in() -> list[Question]:
    languages = [*language_choices()[1:], ("en", "English"), ("other", _("Another language"))]
    levels = [
        ("A1", _("A1: I can write a few simple words and sentences")),
        ("A2", _("A2: I can write short, simple messages")),
        ("B1", _("B1: I can write a simple text on a topic that I know")),
        ("B2", _("B2: I can write a clear essay that gives reasons")),
        ("C1", _("C1: I can write a well organised text on a difficult topic")),
        ("C2", _("C2: I can write almost anything, easily and exactly")),
    ]
    return [
        Question(BUILT_IN[0], _("What is your first language?"), languages),
        Question(BUILT_IN[1], _("What is your level of English?"), levels),
    ]


def singled_out(people: Sequence[tuple[object, Mapping[str, str]]]) -> int:
    """Of (class and group, answers): how many gave answers that too few others there gave too."""
    traits = [
        (place, frozenset((column, answer.casefold()) for column, answer in answers.items()))
        for place, answers in people
        if answers
    ]
    return sum(count for count in Counter(traits).values() if count < SMALLEST_CROWD)


def identity_warning(study: Study) -> str:
    """Empty if the background answers single nobody out."""
    rows = study.participants.exclude(arm=None).values_list("stratum", "background")
    if not (count := singled_out([(stratum, answers or {}) for stratum, answers in rows])):
        return ""
    return (
        ngettext(
            "The background answers could single out %d student: at most one other in their class "
            "or group gave the same ones. Before you share the data, leave those answers out or "
            "merge the rare ones.",
            "The background answers could single out %d students: for each, at most one other in "
            "their class or group gave the same ones. Before you share the data, leave those "
            "answers out or merge the rare ones.",
            count,
        )
        % count
    )
