"""One person's checks, for their data download."""

from collections.abc import Iterable, Iterator

from prefer_web.accounts.models import User
from prefer_web.checks.marks import marks_of
from prefer_web.checks.models import CheckJob, Ignored, SecondLook
from prefer_web.writing.help import help_for


def tables(user: User) -> dict[str, Iterable[object]]:
    """The download tells no more of a mistake than the editor would."""

    def checked() -> Iterator[dict[str, object]]:
        for job in CheckJob.objects.filter(essay__owner=user):
            allowed = help_for(user, job.essay)
            for sentence in job.sentences.iterator():
                marks = marks_of(sentence, answers=allowed.answers) if allowed.corrections else []
                yield {"text": sentence.text, "marks": marks}

    return {
        "checked_sentences": checked(),
        "checked_selections": SecondLook.objects.filter(lookup__user=user).values("text"),
        "ignored_underlines": Ignored.objects.filter(essay__owner=user).values("essay_id", "place"),
    }
