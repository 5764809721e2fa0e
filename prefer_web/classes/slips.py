"""New sign-in slips. A student has one password, so a slip from one class replaces another's."""

from collections.abc import Sequence

from django.db.models import Exists, OuterRef

from prefer_web.accounts.locks import accounts_locked
from prefer_web.accounts.models import User
from prefer_web.accounts.passwords import Slip, reset_passwords
from prefer_web.classes.models import Classroom, Membership


def awaiting_slips(
    classroom: Classroom, teacher: User, *, from_other_classes: bool = False
) -> list[Membership]:
    """Who has never signed in, and has a slip from this class or none; or else from another."""
    other_slips = Membership.objects.filter(student=OuterRef("student"), has_slip=True)
    members = (
        classroom.members.alias(elsewhere=Exists(other_slips.exclude(classroom=classroom)))
        .filter(student__last_login=None, elsewhere=from_other_classes)
        .select_related("student")
        .order_by("group", "pk")
    )
    return [
        member
        for member in members
        if teacher.may_reset(member.student) and member.student.has_usable_password()
    ]


@accounts_locked()
def give_slips(members: Sequence[Membership], *, by: User) -> list[Slip]:
    students = [member.student for member in members]
    slips = reset_passwords(students, by=by)
    Membership.objects.filter(student__in=students).update(has_slip=False)
    Membership.objects.filter(pk__in=[member.pk for member in members]).update(has_slip=True)
    return slips
