"""Studies, comparisons and raters follow when an admin hands a teacher's classes over."""

from prefer_web.accounts.models import Role, User
from prefer_web.classes.models import Classroom
from prefer_web.studies.models import Panel


def move_studies(classroom: Classroom, old_teacher: User) -> None:
    """The right to reset a rater's password follows, unless they still rate for their maker."""
    panels = Panel.objects.filter(study__classroom=classroom)
    panels.update(owner=classroom.teacher)
    raters = User.objects.filter(role=Role.RATER, created_by=old_teacher, seats__panel__in=panels)
    raters.exclude(seats__panel__owner=old_teacher).update(created_by=classroom.teacher)


def move_comparisons(old_teacher: User, successor: User) -> None:
    Panel.objects.filter(owner=old_teacher).update(owner=successor)
