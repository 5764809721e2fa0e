"""Students coming into a class, once each, and leaving it."""

from collections.abc import Collection, Iterable, Sequence

from django.utils.translation import gettext as _

from paraphrase_engine.errors import InputError
from prefer_web.accounts.locks import accounts_locked
from prefer_web.accounts.models import User
from prefer_web.accounts.passwords import Slip, create_accounts
from prefer_web.classes.models import Classroom, FormerMember, Membership
from prefer_web.classes.rosters.entries import Entry
from prefer_web.classes.rosters.matches import Doubt, Match, match_roster

_DETAILS = ["roster_name", "number", "email", "group"]


def require_unchanged(classroom: Classroom) -> None:
    """For use once accounts are locked."""
    if not Classroom.objects.filter(pk=classroom.pk, teacher_id=classroom.teacher_id).exists():
        raise InputError(_("The class has just been deleted or handed over."))


def _require_open(classroom: Classroom) -> None:
    require_unchanged(classroom)
    classroom.refresh_from_db(fields=["archived"])
    classroom.require_current()


@accounts_locked()
def admit(classroom: Classroom, student: User) -> None:
    _require_open(classroom)
    if classroom.teachers.filter(pk=student.pk).exists():
        raise InputError(_("You teach this class."))
    former = classroom.former_members.filter(student=student)
    classroom.members.get_or_create(student=student, defaults=former.values(*_DETAILS).first())
    former.delete()


@accounts_locked()
def enrol(
    classroom: Classroom,
    entries: Sequence[Entry],
    overruled: Collection[str] = (),
    *,
    by: User | None = None,
) -> list[Slip]:
    """Returns a slip for each new account. The last two arguments are as for `match_roster`."""
    _require_open(classroom)
    by = by or classroom.teacher
    joining, updated, teachers = [], [], set(classroom.teachers.all())
    for match in match_roster(classroom, entries, overruled, by=by):
        if match.known and (member := match.known.member):
            if _update(member, match):
                updated.append(member)
            continue
        student = match.known.student if match.known else _new_student(by, match.entry)
        if student.pk and student in teachers:
            raise InputError(_("%s teaches this class. Take their row out of the list.") % student)
        joining.append(Membership(classroom=classroom, student=student, has_slip=not match.known))
        _update(joining[-1], match)
    slips = create_accounts([member.student for member in joining if member.has_slip])
    Membership.objects.bulk_create(joining)
    Membership.objects.bulk_update(updated, _DETAILS, batch_size=200)
    classroom.former_members.filter(student__memberships__classroom=classroom).delete()
    return slips


def _new_student(teacher: User, entry: Entry) -> User:
    wish = (entry.number or entry.email).partition("@")[0] or entry.name
    return User(username=wish, name=entry.name, created_by=teacher)


def _update(member: Membership, match: Match) -> bool:
    """Whether anything changed. A name or an ID that the teacher has corrected stays."""
    entry, before = match.entry, [getattr(member, detail) for detail in _DETAILS]
    if not member.roster_name or entry.name != member.student.name:
        member.roster_name = entry.name
    if not member.number or match.doubt in (Doubt.OTHER_ID, Doubt.NAME_ALONE):
        member.number = entry.number or member.number
    member.email, member.group = entry.email or member.email, entry.group or member.group
    return before != [getattr(member, detail) for detail in _DETAILS]


@accounts_locked()
def remove_member(member: Membership) -> None:
    _remember(Membership.objects.filter(pk=member.pk).select_related("student", "classroom"))
    member.delete()


@accounts_locked()
def delete_class(classroom: Classroom) -> None:
    """Raises ProtectedError if the class has studies."""
    _remember(classroom.members.select_related("student"))
    classroom.delete()


def _remember(members: Iterable[Membership]) -> None:
    FormerMember.objects.bulk_create(
        FormerMember(
            teacher_id=member.classroom.teacher_id,
            classroom=member.classroom,
            class_name=member.class_name,
            student=member.student,
            roster_name=str(member),
            number=member.number,
            email=member.email,
            group=member.group,
        )
        for member in members
    )
