"""Filling a class from its course's list of people. No student is ever taken out."""

from collections.abc import Sequence

from prefer_web.accounts.locks import accounts_locked
from prefer_web.classes.models import Membership
from prefer_web.classes.staff import remove_teacher
from prefer_web.lti.models import Course, Job, RosterJob, Seat
from prefer_web.lti.people import identities_of
from prefer_web.lti.protocol.claims import CourseRole, Person
from prefer_web.lti.wake import wake_worker


def ask_for_roster(course: Course) -> None:
    if course.roster_url and not course.classroom.archived:
        RosterJob.objects.update_or_create(course=course, defaults=Job.afresh())
        wake_worker()


@accounts_locked()
def fill_class(course_id: int, people: Sequence[Person]) -> None:
    """Instructors become teachers at their own launch, and stop when the list drops them."""
    course = Course.objects.filter(pk=course_id, classroom__archived=False).first()
    if course is None:
        return
    classroom = course.classroom
    listed = {person.subject: person for person in people if person.role}
    identities = identities_of(course.platform.issuer, _with_accounts(course, listed))
    # Moodle lists a teacher who may not edit the course as a learner.
    placed = {
        *classroom.members.values_list("student", flat=True),
        *classroom.teachers.values_list("pk", flat=True),
    }
    Membership.objects.bulk_create(
        Membership(
            classroom=classroom,
            student=identity.user,
            roster_name=listed[subject].name,
            number=listed[subject].number,
        )
        for subject, identity in identities.items()
        if listed[subject].role is CourseRole.STUDENT and identity.user_id not in placed
    )
    classroom.former_members.filter(student__memberships__classroom=classroom).delete()

    seats = [Seat(course=course, identity=identity) for identity in identities.values()]
    Seat.objects.bulk_create(seats, ignore_conflicts=True)
    course.seats.filter(identity__subject__in=listed).update(left=False)
    leaving = course.seats.filter(left=False).exclude(identity__subject__in=listed)
    for teacher in classroom.teachers.filter(identities__seats__in=leaving):
        remove_teacher(classroom, teacher, even_the_last=True)
    leaving.update(left=True)


def _with_accounts(course: Course, listed: dict[str, Person]) -> list[Person]:
    """Every learner, and the instructors who have launched."""
    teachers = course.classroom.teachers.filter(identities__issuer=course.platform.issuer)
    teaching = set(teachers.values_list("identities__subject", flat=True))
    return [
        person
        for subject, person in listed.items()
        if person.role is CourseRole.STUDENT or subject in teaching
    ]
