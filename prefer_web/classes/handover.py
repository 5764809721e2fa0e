"""An admin gives a teacher's classes to another."""

from collections.abc import Callable

from django.utils.translation import gettext as _

from paraphrase_engine.errors import InputError
from prefer_web.accounts.locks import accounts_locked
from prefer_web.accounts.models import Role, User
from prefer_web.classes.enrolment import require_unchanged
from prefer_web.classes.models import Classroom, FormerMember

# Filled by the apps above. Each moves what it keeps for a class, given (class, old teacher).
with_a_class: list[Callable[[Classroom, User], None]] = []
# Each moves what belongs to a teacher and to no class, given (old teacher, new teacher).
with_everything: list[Callable[[User, User], None]] = []


def require_not_a_student(classroom: Classroom, teacher: User) -> None:
    """They would mark their own work. Only a learning platform may make someone both."""
    is_new = not classroom.teachers.filter(pk=teacher.pk).exists()
    if is_new and classroom.members.filter(student=teacher).exists():
        raise InputError(
            _("%(teacher)s is a student in %(classroom)s, and so cannot teach it.")
            % {"teacher": teacher, "classroom": classroom}
        )


@accounts_locked()
def hand_over_class(classroom: Classroom, successor: User) -> None:
    require_unchanged(classroom)
    require_not_a_student(classroom, successor)
    teacher = classroom.teacher
    classroom.teacher = successor
    classroom.save(update_fields=["teacher"])
    classroom.teachers.remove(teacher)
    classroom.teachers.add(successor)
    classroom.former_members.update(teacher=successor)
    hand_over_accounts(classroom, teacher)
    for move in with_a_class:
        move(classroom, teacher)


def hand_over_accounts(classroom: Classroom, maker: User) -> None:
    """The main teacher may now reset them, unless their maker still teaches them elsewhere."""
    made = User.objects.filter(created_by=maker, role=Role.STUDENT)
    leaving = made.exclude(memberships__classroom__teachers=maker)
    leaving.filter(memberships__classroom=classroom).update(created_by=classroom.teacher)
    leaving.filter(former_memberships__classroom=classroom).update(created_by=classroom.teacher)


@accounts_locked()
def hand_over_everything(teacher: User, successor: User) -> None:
    """Afterwards, deleting the teacher's account loses nothing but their own writing."""
    for classroom in teacher.taught_classes.all():
        require_not_a_student(classroom, successor)
    for classroom in teacher.led_classes.all():
        hand_over_class(classroom, successor)
    successor.taught_classes.add(*teacher.taught_classes.all())
    teacher.taught_classes.clear()
    FormerMember.objects.filter(teacher=teacher).update(teacher=successor)
    made = User.objects.filter(created_by=teacher, role__in=[Role.STUDENT, Role.RATER])
    made.update(created_by=successor)
    for move in with_everything:
        move(teacher, successor)
