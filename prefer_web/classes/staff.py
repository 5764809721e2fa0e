"""A class's teachers. When the main one leaves, another takes their place."""

from django.utils.translation import gettext as _

from paraphrase_engine.errors import InputError
from prefer_web.accounts.locks import accounts_locked
from prefer_web.accounts.models import User
from prefer_web.classes.handover import hand_over_accounts, hand_over_class, require_not_a_student
from prefer_web.classes.models import Classroom


@accounts_locked()
def add_teacher(classroom: Classroom, teacher: User) -> None:
    classroom.teachers.add(teacher)
    _keep_a_main_teacher(classroom)


@accounts_locked()
def add_colleague(classroom: Classroom, teacher: User) -> None:
    """On a teacher's word, and not a learning platform's."""
    require_not_a_student(classroom, teacher)
    add_teacher(classroom, teacher)


@accounts_locked()
def remove_teacher(classroom: Classroom, teacher: User, *, even_the_last: bool = False) -> None:
    """A class without teachers waits for the next one, or for an admin to hand it over."""
    if not even_the_last and not classroom.teachers.exclude(pk=teacher.pk).exists():
        raise InputError(_("A class needs a teacher. Add another first."))
    if classroom.teachers.filter(pk=teacher.pk).exists():
        classroom.teachers.remove(teacher)
        _keep_a_main_teacher(classroom)
        hand_over_accounts(classroom, teacher)


def _keep_a_main_teacher(classroom: Classroom) -> None:
    classroom.refresh_from_db(fields=["teacher"])
    teachers = list(classroom.teachers.order_by("pk"))
    if teachers and classroom.teacher not in teachers:
        hand_over_class(classroom, teachers[0])
