"""One person's assignments, drafts and feedback, for their data download."""

from collections.abc import Iterable

from django.db.models import F

from prefer_web.accounts.models import User
from prefer_web.assignments.models import Assignment, Draft, Feedback, Marking

_SAID = ("comments", "general", "scores", "mark")


def tables(user: User) -> dict[str, Iterable[object]]:
    """A student gets only the feedback that was returned. A teacher gets no student's text."""
    drafts = Draft.objects.filter(work__student=user).order_by()
    received = Feedback.objects.filter(draft__work__student=user)
    title = F("draft__work__assignment__title")
    return {
        "assignment_work": user.works.values(
            "id", "assignment__title", "assignment__classroom__name", "essay_id", "state", "mark"
        ),
        "assignment_drafts": drafts.values(
            "id", "work_id", "number", "title", "text", "accepted", "handed_in_at", "late"
        ),
        "feedback_received": received.values("draft_id", *_SAID, "revise", "returned_at"),
        "assignments_set": Assignment.objects.filter(teacher=user).values(),
        "feedback_written": Marking.objects.filter(teacher=user).values(*_SAID, assignment=title),
        "feedback_returned": Feedback.objects.filter(teacher=user).values(
            *_SAID, "revise", "returned_at", assignment=title
        ),
        "saved_comments": user.saved_comments.values("text"),
    }
