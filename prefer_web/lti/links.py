"""Joining what a launch made to what its person already had: an account, or a class."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from paraphrase_engine.errors import InputError
from prefer_web.accounts import personal_data
from prefer_web.accounts.locks import accounts_locked
from prefer_web.accounts.models import Role, User
from prefer_web.classes.handover import hand_over_everything
from prefer_web.classes.models import Classroom
from prefer_web.classes.staff import add_colleague
from prefer_web.lti import marks
from prefer_web.lti.models import Course
from prefer_web.lti.people import make_teacher


def may_link(user: User) -> bool:
    return not user.has_usable_password() and user.identities.exists()


@accounts_locked()
def link_account(launched: User, own: User) -> None:
    """Launches then open `own`, and the account that they made is deleted."""
    if own.role not in (Role.STUDENT, Role.TEACHER):
        # Whoever runs the platform can launch as anyone.
        raise InputError(_("Only a student’s or a teacher’s account can be linked."))
    if own.identities.filter(issuer__in=launched.identities.values("issuer")).exists():
        raise InputError(_("That account is linked to someone else on this platform."))
    launched.identities.update(user=own)
    elsewhere = launched.memberships.exclude(classroom__members__student=own)
    elsewhere.exclude(classroom__teachers=own).update(student=own)
    launched.memberships.all().delete()
    launched.former_memberships.all().delete()
    if launched.teaches:
        make_teacher(own)
        hand_over_everything(launched, own)
    if personal_data.has_any(launched):
        raise InputError(
            _(
                "You have already worked in this account, and linking would lose that. To link "
                "anyway, download your data and delete this account in Settings. Then open "
                "Prefer from your course again."
            )
        )
    personal_data.delete_account(launched)
    for course in Course.objects.filter(classroom__members__student=own):
        marks.queue_missing(course)


def free_classes(teacher: User) -> QuerySet[Classroom]:
    return teacher.taught_classes.filter(archived=False, course=None)


@accounts_locked()
def link_class(course: Course, classroom: Classroom) -> None:
    """The course then opens `classroom`. Its old class stays, with all that is in it."""
    if Course.objects.filter(classroom=classroom).exists():
        raise InputError(_("That class already belongs to a course."))
    old = course.classroom
    for teacher in old.teachers.filter(identities__issuer=course.platform.issuer):
        add_colleague(classroom, teacher)
    course.columns.all().delete()
    course.deliveries.all().delete()
    course.classroom = classroom
    course.save(update_fields=["classroom"])
    marks.queue_missing(course)
