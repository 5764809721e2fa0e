"""What an assignment allows for the text that is written for it."""

from prefer_web.accounts.models import User
from prefer_web.assignments.models import Assignment
from prefer_web.classes.models import Checking
from prefer_web.coach.sources import Source
from prefer_web.writing.help import Help
from prefer_web.writing.models import Essay


def limit(user: User, essay: Essay | None) -> Help | None:
    if essay is None:
        return None
    assignment = _written_for(essay)
    return help_of(assignment) if assignment and not assignment.classroom.archived else None


def help_of(assignment: Assignment) -> Help:
    return Help(
        checking=Checking(assignment.checking),
        phrases=assignment.phrases,
        rewrites=assignment.rewrites,
        coach=assignment.coach,
        protected=assignment.terms,
    )


def source_of(assignment: Assignment) -> Source | None:
    """What the coach compares with. An essay may stray from its source, so it has none."""
    if not assignment.is_paraphrase:
        return None
    return Source(assignment.source, assignment.citation, assignment.all_terms)


def source_for(essay: Essay) -> Source | None:
    assignment = _written_for(essay)
    return source_of(assignment) if assignment else None


def _written_for(essay: Essay) -> Assignment | None:
    return Assignment.objects.filter(works__essay=essay).select_related("classroom").first()
