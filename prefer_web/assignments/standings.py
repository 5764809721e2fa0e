"""Where students stand in assignments: for the lists, and for Home."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet
from django.template.defaultfilters import date
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from prefer_web.accounts.models import User
from prefer_web.accounts.names import loose_spelling
from prefer_web.assignments.models import Assignment, AssignmentQuerySet, Feedback, Work
from prefer_web.assignments.templatetags.points import points
from prefer_web.classes.models import Membership
from prefer_web.classes.policy import current_classes
from prefer_web.writing.home import Heading, Item

# Finished work leaves Home so long after its return, once it has been read.
SHOWN_FOR = timedelta(days=14)
SOON = timedelta(days=2)


def in_name_order(assignment: Assignment) -> list[tuple[Membership, Work | None]]:
    """Every student of the class, with their work if they have handed any in."""
    handed_in = assignment.works.exclude(state=Work.State.WRITING)
    works = {work.student_id: work for work in handed_in.annotate(size=Count("drafts"))}
    members = assignment.classroom.members.select_related("student")
    named = sorted(members, key=lambda member: (loose_spelling(str(member)), member.pk))
    return [(member, works.get(member.student_id)) for member in named]


def with_counts(assignments: QuerySet[Assignment]) -> QuerySet[Assignment]:
    """Adds how many students have `handed_in`, and how many of them wait `to_mark`."""
    member = Membership.objects.filter(
        classroom=OuterRef("classroom"), student=OuterRef("works__student")
    )
    return assignments.annotate(
        handed_in=Count("works", filter=Q(Exists(member), works__handed_in_at__isnull=False)),
        to_mark=Count("works", filter=Q(Exists(member), works__state=Work.State.HANDED_IN)),
    ).order_by(F("due_at").asc(nulls_last=True), "pk")


@dataclass(frozen=True)
class Standing:
    """One student's, in one assignment."""

    assignment: Assignment
    work: Work | None
    unread: bool

    @property
    def state(self) -> str:
        return self.work.state if self.work else Work.State.WRITING

    @property
    def badge(self) -> tuple[str, str]:
        """Its words and its tone."""
        due_at = self.assignment.due_at
        if self.state == Work.State.REVISING:
            return _("Please revise"), "warning"
        if self.unread:
            return _("New feedback"), "success"
        if self.state == Work.State.RETURNED:
            return _("Finished"), "success"
        if self.state == Work.State.HANDED_IN:
            return _("Waiting for feedback"), ""
        if self.assignment.is_past_due:
            return _("Overdue"), "error"
        if due_at and due_at - timezone.now() < SOON:
            return _("Due soon"), "warning"
        return (_("Started") if self.work else ""), ""

    @property
    def detail(self) -> str:
        if self.work and self.work.mark is not None and self.state != Work.State.HANDED_IN:
            mark = points(self.work.mark)
            return _("Mark: %(mark)s of %(most)d") % {
                "mark": mark,
                "most": self.assignment.max_mark,
            }
        if self.state == Work.State.WRITING and (due_at := self.assignment.due_at):
            return _("Due %s") % date(timezone.localtime(due_at), "D j M, H:i")
        return ""


def standings(student: User, assignments: AssignmentQuerySet) -> list[Standing]:
    own = student.works.filter(assignment__in=assignments.values("pk"))
    works = {work.assignment_id: work for work in own}
    unread = Feedback.objects.filter(draft__work__student=student, read=False)
    with_news = set(unread.values_list("draft__work__assignment", flat=True))
    listed = assignments.opened().select_related("classroom").defer("prompt", "source")
    return [Standing(each, works.get(each.pk), each.pk in with_news) for each in listed]


def to_do(user: User) -> Iterator[Item]:
    for each in standings(user, Assignment.objects.filter(classroom__in=current_classes(user))):
        if heading := _heading(each):
            detail = " · ".join(filter(None, (str(each.assignment.classroom), each.detail)))
            url = each.assignment.get_absolute_url()
            yield Item(heading, each.assignment.title, url, detail, *each.badge)


def _heading(standing: Standing) -> Heading | None:
    work = standing.work
    if standing.unread or standing.state == Work.State.REVISING:
        return Heading.RETURNED
    if work and work.returned_at and work.state == Work.State.RETURNED:
        return Heading.RETURNED if timezone.now() - work.returned_at < SHOWN_FOR else None
    return Heading.HANDED_IN if standing.state == Work.State.HANDED_IN else Heading.DUE


def to_mark(user: User) -> Iterator[Item]:
    waiting = Work.objects.taught_by(user).filter(
        state=Work.State.HANDED_IN, assignment__classroom__archived=False
    )
    counts = dict(waiting.values_list("assignment").annotate(Count("pk")))
    assignments = Assignment.objects.filter(pk__in=waiting.values("assignment"))
    for each in assignments.select_related("classroom").defer("prompt", "source"):
        count = counts.get(each.pk, 0)
        badge = ngettext("%d draft", "%d drafts", count) % count
        url = each.get_absolute_url()
        yield Item(Heading.TO_MARK, each.title, url, str(each.classroom), badge, "warning")
