"""The students whom a teacher already has, or had: those whom a roster may name again."""

import re
from dataclasses import dataclass, field

from django.db.models import F, Q
from django.utils.text import slugify

from prefer_web.accounts.models import Role, User
from prefer_web.classes.models import Classroom, FormerMember, Membership


@dataclass(eq=False)
class Acquaintance:
    student: User
    # As the teacher last listed them, and where.
    name: str
    class_name: str = ""
    # Their place in the class that the roster is for.
    member: Membership | None = None
    belongs_here: bool = False
    in_another_class: bool = False
    names: set[str] = field(default_factory=set)
    numbers: set[str] = field(default_factory=set)
    emails: set[str] = field(default_factory=set)

    @property
    def may_be_returning(self) -> bool:
        """Not only in a parallel class, whose list may have the same made-up names or IDs."""
        return self.belongs_here or not self.in_another_class


def number_key(number: str) -> str:
    # Excel drops leading zeros whenever it saves a CSV again.
    return "".join(filter(str.isalnum, number.casefold())).lstrip("0")


def acquaintances_of(classroom: Classroom, teacher: User) -> list[Acquaintance]:
    """Those of this class first. Never another teacher's students, who join with the code."""
    recent_first = (F("student__last_login").desc(nulls_last=True), "-pk")
    members = Membership.objects.filter(classroom__teachers=teacher)
    former = FormerMember.objects.filter(Q(teacher=teacher) | Q(classroom=classroom))
    records: list[Membership | FormerMember] = [
        *members.select_related("student", "classroom").order_by(*recent_first),
        *former.select_related("student").order_by(*recent_first),
    ]
    found: dict[int, Acquaintance] = {}
    for record in sorted(records, key=lambda record: record.classroom_id != classroom.pk):
        here = record.classroom_id == classroom.pk
        name = record.roster_name or str(record.student)
        known = found.setdefault(
            record.student_id,
            Acquaintance(record.student, name, record.class_name, belongs_here=here),
        )
        if isinstance(record, Membership):
            known.member = record if here else known.member
            known.in_another_class |= not here
        known.names.add(name)
        known.numbers |= {number_key(record.number)} - {""}
        known.emails |= {record.email} - {""}
    made = User.objects.filter(created_by=teacher, role=Role.STUDENT)
    unlisted = made.order_by(F("last_login").desc(nulls_last=True), "-pk")
    return [*found.values(), *(_from_account(user) for user in unlisted if user.pk not in found)]


def _from_account(student: User) -> Acquaintance:
    """Releases before FormerMember kept only a username, made from the ID, email or name."""
    wishes = {student.username, re.sub(r"-\d+$", "", student.username)}
    from_name = wishes & {slugify(student.name)[:40], Role.STUDENT.value}
    return Acquaintance(
        student,
        str(student),
        # They may have changed their name in Settings since.
        names={str(student), *(wishes - {Role.STUDENT.value})},
        numbers=set() if from_name else {number_key(wish) for wish in wishes} - {""},
    )
