"""Keeps one message for each pass on its queue, for as long as any check has work for it.

A worker does one short turn, then queues the next behind whatever has arrived meanwhile. So a
look-up or a rewrite waits for one turn at most, however many essays are being checked.
"""

from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.db.models import F, Q
from django.utils import timezone
from kombu.exceptions import OperationalError

from prefer_web.checks import tasks
from prefer_web.checks.models import Lane, Pass, Readiness
from prefer_web.rewrites.models import RewriteJob, State

# The message may be lost, or its worker killed. A spare message does no harm.
RESEND_AFTER = timedelta(seconds=5)
WORKER_SILENCE = timedelta(seconds=20)

# Filled by the apps above. When no check waits, each may give the backbone's corrector one short
# piece of work, and says whether it had any.
errands: list[Callable[[Any], bool]] = []


def wake(name: Pass) -> Readiness:
    """Sees to it that a turn is on its way, and says whether one can be expected."""
    lane, now = Lane.objects.get_or_create(name=name)[0], timezone.now()
    if lane.active_at is None or now - lane.active_at > RESEND_AFTER:
        quiet = Q(active_at=None) | Q(active_at__lt=now - RESEND_AFTER)
        same = Lane.objects.filter(quiet, name=name, turn=lane.turn)
        if same.update(active_at=now, due_at=lane.due_at or now):
            _send(name, lane.turn)
    if lane.due_at and now - lane.due_at > WORKER_SILENCE:
        rewriting = RewriteJob.objects.filter(worked_at__gt=now - WORKER_SILENCE)
        if name == Pass.QUICK or not rewriting.exists():
            return Readiness.ABSENT
    return Readiness(lane.readiness)


def take(name: Pass, turn: int) -> bool:
    lane = Lane.objects.filter(name=name, turn=turn)
    return bool(lane.update(turn=F("turn") + 1, active_at=timezone.now(), due_at=None))


def give_a_sign(name: Pass) -> None:
    """That the worker is alive: also to the rewrites that wait for it, which would give up."""
    now = timezone.now()
    Lane.objects.filter(name=name).update(active_at=now, due_at=None)
    if name == Pass.FULL:
        RewriteJob.objects.wanted().filter(state=State.WAITING).update(worked_at=now)


def leave(name: Pass, turn: int, readiness: Readiness, *, more: bool) -> None:
    now = timezone.now()
    # While the models are not ready, pages wake the lane no more often than they would resend.
    active_at = now if more or readiness != Readiness.READY else None
    lane = Lane.objects.filter(name=name, turn=turn + 1)
    if lane.update(readiness=readiness, active_at=active_at, due_at=now if more else None) and more:
        _send(name, turn + 1)


def _send(name: Pass, turn: int) -> None:
    task = tasks.quick_turn if name == Pass.QUICK else tasks.full_turn
    # With the broker away, this is one more lost message.
    with suppress(OperationalError):
        task.apply_async([turn], retry=False)
