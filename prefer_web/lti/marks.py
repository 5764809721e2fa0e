"""Assignments' marks, on their way to a course's gradebook. A study's scores have no way there."""

from django.db.models import QuerySet
from pylti1p3.lineitem import LineItem

from prefer_web.assignments.models import Assignment, Work
from prefer_web.lti.models import Column, Course, Delivery, Identity, Job
from prefer_web.lti.protocol.connections import PlatformFault
from prefer_web.lti.protocol.services import SCORE_SCOPE, Services
from prefer_web.lti.wake import wake_worker


def takes_marks(course: Course) -> bool:
    return SCORE_SCOPE in course.grade_scopes


def column_for(assignment: Assignment) -> LineItem:
    """Found again by its tag, whether a deep link or a first mark made it."""
    name = f"prefer-assignment-{assignment.pk}"
    column = LineItem().set_tag(name).set_resource_id(name).set_label(assignment.title)
    return column.set_score_maximum(assignment.max_mark)


def after_return(work: Work) -> None:
    if course := Course.objects.filter(classroom__assignments=work.assignment_id).first():
        queue_again(course.deliveries.filter(work=work))
        queue_missing(course)


def queue_missing(course: Course) -> None:
    """Also the marks given before the course, or their student, came from the platform."""
    marked = Work.objects.of_members().filter(
        assignment__classroom=course.classroom_id,
        student__identities__issuer=course.platform.issuer,
        mark__isnull=False,
        delivery=None,
    )
    if takes_marks(course) and (new := [Delivery(course=course, work=work) for work in marked]):
        Delivery.objects.bulk_create(new, ignore_conflicts=True)
        wake_worker()


def queue_again(deliveries: QuerySet[Delivery]) -> None:
    if deliveries.update(**Job.afresh()):
        wake_worker()


def note_column(course: Course, assignment: Assignment, url: str) -> None:
    """The column of the first link to an assignment gets its marks, earlier ones included."""
    column, is_new = Column.objects.get_or_create(
        assignment=assignment, defaults={"course": course, "url": url, "of_link": True}
    )
    if not column.of_link:
        Column.objects.filter(pk=column.pk).update(url=url, of_link=True)
    if is_new or (not column.of_link and column.url != url):
        queue_again(course.deliveries.filter(work__assignment=assignment))


def deliver(delivery: Delivery, services: Services) -> None:
    course, work = services.course, delivery.work
    assignment = work.assignment
    identity = Identity.objects.get(issuer=course.platform.issuer, user=work.student_id)
    column = course.columns.filter(assignment=assignment).first()
    if column is None:
        found = {"course": course, "url": services.column_url(column_for(assignment))}
        column = Column.objects.get_or_create(assignment=assignment, defaults=found)[0]
    try:
        services.send_score(column.url, identity.subject, work.mark, assignment.max_mark)
    except PlatformFault as fault:
        # The column was deleted, so the next try looks for another.
        if fault.status in (404, 410):
            column.delete()
        raise
