"""An assignment with simulated drafts and feedback, to look around in."""

from datetime import timedelta

from django.utils import timezone

from prefer_web.assignments import bank, feedback, passages, works
from prefer_web.assignments.models import Assignment, Comment, Criterion, Draft, Work
from prefer_web.classes.models import Classroom, Membership
from prefer_web.writing.models import Essay

_RUBRIC = [
    Criterion(name="Own words", points=4),
    Criterion(name="Meaning", points=4),
    Criterion(name="Citation", points=2),
]
_COPIED = "These are the source's words. Close the source, and say the idea in your own way."
_SWAPPED = "You changed some words, but the sentence is built like the source's. Start it anew."
_BANK = [_COPIED, _SWAPPED, "Say where this idea comes from.", "Check the verb form."]

_COPY = (
    "Many students stay up late before an exam because they want more time to study. But this"
    " habit may do more harm than good. When we sleep, the brain goes over new information and"
    " store it in long-term memory. So it is better to study a little every day."
)
_PATCHWORK = (
    "Lots of pupils stay awake late before a test because they need extra time to learn. But this"
    " custom may cause more damage than benefit. While we rest, the mind goes over fresh facts and"
    " keeps them in long-term memory. People who sleep poorly also find it difficult to"
    " concentrate the following day."
)
_OWN = (
    "According to Prefer Readings (2026), a night without sleep is a bad way to prepare for a"
    " test, although it is common. Sleep is the time when what we learned moves into long-term"
    " memory. A bad night has a second cost too: in the morning we cannot focus well. Short daily"
    " practice therefore tends to work better than one long evening with the books."
)
_REVISED = (
    "It is common to study all night for an exam, but Prefer Readings (2026) warns that this can"
    " be a mistake. We need sleep to put new knowledge into long-term memory, and tired students"
    " cannot listen well in class. That is why a short time with your books each day is normally"
    " the better plan."
)


def add_demo_assignment(classroom: Classroom) -> Assignment:
    """The first student has work to revise. Others' work is finished, late, or waits for marks."""
    now, teacher = timezone.now(), classroom.teacher
    fields = passages.fields_of("sleep")
    fields["title"] += " (simulated drafts and marks)"
    assignment = classroom.assignments.create(
        teacher=teacher, rubric=_RUBRIC, max_mark=10, due_at=now - timedelta(days=2), **fields
    )
    for text in _BANK:
        bank.add(teacher, text)
    revising, revised, finished, waiting, late = classroom.members.order_by("pk")[:5]
    on_the_copy = {
        "Many students stay up late before an exam because they want more time to study": _COPIED,
        "store": "Check the verb form.",
    }
    again = "You found the main ideas. Now use your own words, and name the source."
    _mark(_hand_in(assignment, revising, _COPY, 5), [0, 3, 0], again, on_the_copy, revise=True)
    swapped = {"But this custom may cause more damage than benefit.": _SWAPPED}
    _mark(_hand_in(assignment, revised, _PATCHWORK, 5), [1, 3, 0], again, swapped, revise=True)
    _hand_in(assignment, revised, _REVISED, 1)
    _mark(_hand_in(assignment, finished, _OWN, 4), [4, 4, 2], "Clear, and all your own.", {})
    _hand_in(assignment, waiting, _PATCHWORK, 3)
    _hand_in(assignment, late, _COPY, 1)
    works.mark_late(assignment.works.all(), assignment.late_from)
    return assignment


def _hand_in(assignment: Assignment, member: Membership, text: str, days_ago: int) -> Draft:
    Essay.objects.filter(pk=works.start(assignment, member.student).pk).update(text=text)
    draft = works.hand_in(Work.objects.get(assignment=assignment, student=member.student))
    draft.handed_in_at -= timedelta(days=days_ago)
    draft.save(update_fields=["handed_in_at"])
    works.settle(draft.work)
    return draft


def _mark(
    draft: Draft, scores: list[int], general: str, said: dict[str, str], *, revise: bool = False
) -> None:
    teacher = draft.work.assignment.classroom.teacher
    comments = [
        Comment(id=str(at := draft.text.index(words)), start=at, end=at + len(words), text=text)
        for words, text in said.items()
    ]
    general += " (Simulated.)"
    remarks = {"comments": comments, "general": general, "scores": scores, "mark": sum(scores)}
    feedback.save_marking(draft, teacher, revision=0, window="demo", sequence=1, **remarks)
    feedback.give_back(draft, teacher, revise=revise)
