"""One person's checks, for their data download."""

from collections.abc import Iterable

from prefer_web.accounts.models import User
from prefer_web.checks.marks import marks_of
from prefer_web.checks.models import Ignored, SecondLook, Sentence
from prefer_web.classes.models import Checking
from prefer_web.classes.policy import checking_for


def tables(user: User) -> dict[str, Iterable[object]]:
    """The download tells no more of a mistake than the editor would."""
    checking = checking_for(user)

    def checked(sentence: Sentence) -> dict[str, object]:
        marks = marks_of(sentence, answers=checking == Checking.ANSWERS)
        return {"text": sentence.text, "marks": [] if checking == Checking.OFF else marks}

    sentences = Sentence.objects.filter(job__essay__owner=user)
    return {
        "checked_sentences": map(checked, sentences.iterator()),
        "checked_selections": SecondLook.objects.filter(lookup__user=user).values("text"),
        "ignored_underlines": Ignored.objects.filter(essay__owner=user).values("essay_id", "place"),
    }
