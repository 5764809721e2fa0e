"""An assignment, taken as far as a test needs."""

import pytest

from prefer_web.assignments import feedback, works
from prefer_web.writing.models import Essay

SOURCE = "Bees visit flowers to find food. They carry pollen from one plant to another."
FIRST = "Bees visit flowers to find food, and move pollen between plants."


@pytest.fixture
def assignment(classroom):
    return classroom.assignments.create(
        teacher=classroom.teacher, title="Bees", source=SOURCE, citation="Lee, 2020", max_mark=10
    )


def hand_in_text(assignment, student, text=FIRST):
    Essay.objects.filter(pk=works.start(assignment, student).pk).update(text=text)
    return works.hand_in(assignment.works.get(student=student))


def write_marking(draft, **said):
    revision, teacher = feedback.marking_of(draft).revision, draft.work.assignment.teacher
    feedback.save_marking(
        draft, teacher, revision=revision, window="tests", sequence=revision + 1, **said
    )


def give_back(draft, *, revise=False, **said):
    write_marking(draft, **said)
    return feedback.give_back(draft, draft.work.assignment.teacher, revise=revise)
