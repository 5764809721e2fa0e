"""A worker's turn at the jobs that are due."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from prefer_web.lti import marks
from prefer_web.lti.models import Course, Delivery, Job, RosterJob
from prefer_web.lti.protocol.connections import PlatformFault, Silence
from prefer_web.lti.protocol.services import Services
from prefer_web.lti.rosters import fill_class
from prefer_web.lti.wake import wake_worker

# No job starts later than this into a turn.
TURN_SECONDS = 30
# Longer than any turn. A killed worker's course is free again after this.
HELD_FOR = timedelta(minutes=5)

logger = logging.getLogger(__name__)


def take_turn() -> None:
    """For the course that has waited longest."""
    now = timezone.now()
    due = Q()
    for model in (RosterJob, Delivery):
        due |= Q(pk__in=model.objects.filter(due_at__lte=now).values("course"))
    free = Course.objects.filter(held_until__lte=now)
    course = free.filter(due).select_related("platform").order_by("held_until").first()
    if course is None:
        return
    if free.filter(pk=course.pk).update(held_until=now + HELD_FOR):
        try:
            _run_jobs(course)
        finally:
            Course.objects.filter(pk=course.pk).update(held_until=timezone.now())
    wake_worker()


def _run_jobs(course: Course) -> None:
    services, deadline = Services(course), time.monotonic() + TURN_SECONDS
    for job in RosterJob.objects.filter(course=course, due_at__lte=timezone.now()):
        with _outcome_kept(job):
            fill_class(course.pk, services.people())
            marks.queue_missing(course)
    due = course.deliveries.filter(due_at__lte=timezone.now()).order_by("due_at", "pk")
    while time.monotonic() < deadline:
        if not (delivery := due.select_related("work__assignment").first()):
            break
        with _outcome_kept(delivery):
            try:
                marks.deliver(delivery, services)
            except Silence as silence:
                # Each of a class's marks would otherwise wait for it in turn.
                for other in due.exclude(pk=delivery.pk):
                    other.fail(silence)
                raise


@contextmanager
def _outcome_kept(job: Job) -> Iterator[None]:
    try:
        yield
    except PlatformFault as fault:
        job.fail(fault)
    except Exception:
        # It must not stay due, or it would be first in every turn.
        logger.exception("%s failed", job)
        job.fail(_("Something went wrong in Prefer. An admin can find it in the log."))
    else:
        job.succeed()
