"""Keeping attempts, so that progress shows."""

from dataclasses import asdict
from typing import Any

from django.db import transaction

from prefer_web.accounts.models import User
from prefer_web.coach.marks import Marks
from prefer_web.coach.models import Attempt, Exercise
from prefer_web.coach.reports import Wait, quick_report, whole_report
from prefer_web.coach.sources import Source
from prefer_web.writing import storage
from prefer_web.writing.models import Essay

NEWEST_SHOWN = 20


def new_exercise(owner: User, source: Source, essay: Essay | None = None) -> Exercise:
    exercise = Exercise(
        owner=owner,
        essay=essay,
        text=source.text,
        citation=source.citation,
        protected=list(source.protected),
    )
    storage.store(owner.pk, exercise)
    return exercise


@transaction.atomic
def exercise_of(essay: Essay, source: Source) -> Exercise:
    """A new one if the teacher has changed the source, since old marks point into the old text."""
    Essay.objects.select_for_update(no_key=True).filter(pk=essay.pk).values("pk").first()
    newest = essay.exercises.first()
    return (
        newest if newest and newest.source == source else new_exercise(essay.owner, source, essay)
    )


def record(exercise: Exercise, text: str) -> Attempt:
    """The same text twice running is one attempt."""
    report = quick_report(exercise.source, text)
    with transaction.atomic():
        Exercise.objects.select_for_update(no_key=True).filter(pk=exercise.pk).values("pk").first()
        attempt = exercise.attempts.last()
        if attempt is None or attempt.text != text:
            attempt = Attempt(exercise=exercise, text=text, marks=asdict(report))
            storage.store(exercise.owner_id, attempt)
    return attempt


def finish(attempt: Attempt) -> Wait | None:
    """Takes a turn at the attempt's meaning, unless it has been read."""
    if attempt.report.meaning is not None:
        return None
    answer = whole_report(attempt.exercise.source, attempt.text)
    if isinstance(answer, Wait):
        return answer
    before, attempt.marks, attempt.report = storage.size_of(attempt), asdict(answer), answer
    # With a full storage the marks still show. They are only not kept.
    if storage.take(attempt.exercise.owner_id, storage.size_of(attempt) - before):
        Attempt.objects.filter(pk=attempt.pk).update(marks=attempt.marks)
    return None


def shown(attempt: Attempt) -> dict[str, Any]:
    """What coach/result.html needs: the marks, and the newest attempts at the task, numbered."""
    exercise = attempt.exercise
    task = {"exercise__essay": exercise.essay_id} if exercise.essay_id else {"exercise": exercise}
    same = Attempt.objects.filter(**task).defer("text")
    newest = list(same.reverse()[:NEWEST_SHOWN])[::-1]
    return {
        "attempt": attempt,
        "marks": Marks(exercise.source, attempt.text, attempt.report),
        "progress": list(enumerate(newest, same.count() - len(newest) + 1)),
    }
