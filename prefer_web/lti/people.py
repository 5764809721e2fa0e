"""Accounts for a platform's people, and their places in a course's class."""

from collections.abc import Sequence

from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext as _

from prefer_web.accounts.locks import accounts_locked
from prefer_web.accounts.models import Role, User
from prefer_web.accounts.passwords import create_without_passwords
from prefer_web.classes import policy
from prefer_web.classes.enrolment import admit
from prefer_web.classes.models import Classroom
from prefer_web.classes.staff import add_teacher, remove_teacher
from prefer_web.lti.models import Course, Identity, Platform
from prefer_web.lti.protocol.claims import CourseRole, Launch, Person
from prefer_web.lti.protocol.refusals import Cause, Refusal


def arrive(platform: Platform, launch: Launch) -> tuple[User, Course]:
    """Gives the person the role that this course gives them now, and no other in its class."""
    person = launch.person
    named = {"deployment": launch.deployment, "context_id": launch.course_id}
    with accounts_locked():
        course = platform.courses.filter(**named).select_related("classroom").first()
        known = User.objects.filter(
            identities__issuer=platform.issuer, identities__subject=person.subject
        ).first()
        if course and known and person.role is not CourseRole.TEACHER:
            remove_teacher(course.classroom, known, even_the_last=True)
    if person.role is None:
        raise Refusal(Cause.ROLE)
    if person.role is CourseRole.STUDENT:
        _require_room(course, known)
    with accounts_locked():
        user = identities_of(platform.issuer, [person])[person.subject].user
        if person.role is CourseRole.TEACHER:
            make_teacher(user)
            course = platform.courses.filter(**named).first() or platform.courses.create(
                classroom=Classroom.objects.create(
                    teacher=user, name=launch.course_title or _("My course"), joinable=False
                ),
                **named,
            )
        assert course is not None
        _seat(course.classroom, user, person)
        _note_services(course, launch)
    return user, course


def _require_room(course: Course | None, student: User | None) -> None:
    if course is None:
        raise PermissionDenied(
            _("This course is not ready. Ask your teacher to open Prefer from it first.")
        )
    if student is None and (refusal := policy.new_account_refusal(course.classroom)):
        raise PermissionDenied(refusal)


def _seat(classroom: Classroom, user: User, person: Person) -> None:
    member = classroom.members.filter(student=user)
    if person.role is CourseRole.TEACHER:
        add_teacher(classroom, user)
        # A teacher who has tried the course as a student is not left on its list.
        if not user.works.filter(assignment__classroom=classroom, drafts__isnull=False).exists():
            member.filter(hand_ins=None).delete()
        return
    if not member.exists():
        admit(classroom, user)
    member.filter(roster_name="").update(roster_name=person.name)
    member.filter(number="").update(number=person.number)


def _note_services(course: Course, launch: Launch) -> None:
    """Some kinds of launch name no service, which does not withdraw it."""
    said = {
        "title": launch.course_title,
        "roster_url": launch.roster_url,
        "columns_url": launch.columns_url,
        "grade_scopes": launch.grade_scopes,
    }
    given = {field: value for field, value in said.items() if value}
    for field, value in given.items():
        setattr(course, field, value)
    course.save(update_fields=list(given))


def make_teacher(user: User) -> None:
    """This opens no class: each has its own list of teachers."""
    if not user.teaches:
        user.role = Role.TEACHER
        user.save(update_fields=["role"])


@accounts_locked()
def identities_of(issuer: str, people: Sequence[Person]) -> dict[str, Identity]:
    """By subject. Whoever is new gets an account, whatever their name."""
    by_subject = {person.subject: person for person in people}
    known = Identity.objects.filter(issuer=issuer, subject__in=by_subject).select_related("user")
    found = {identity.subject: identity for identity in known}
    for subject, identity in found.items():
        if not identity.user.name and (name := by_subject[subject].name):
            identity.user.name = name
            identity.user.save(update_fields=["name"])
    new = [
        Identity(issuer=issuer, subject=subject, user=User(username=person.name, name=person.name))
        for subject, person in by_subject.items()
        if subject not in found
    ]
    if new:
        create_without_passwords([identity.user for identity in new])
        Identity.objects.bulk_create(new)
    return found | {identity.subject: identity for identity in new}
