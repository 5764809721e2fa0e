"""Asking a worker for an answer while a person waits."""

import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from celery import Task
from celery.exceptions import TaskRevokedError
from celery.exceptions import TimeoutError as CeleryTimeout
from kombu.exceptions import OperationalError
from redis import RedisError

PATIENCE_SECONDS = 10
# Requests that one web process lets wait for a worker: in all, and from one person.
MAX_WAITING = 24
MAX_WAITING_PER_USER = 2

_waiting: Counter[int] = Counter()
_waiting_lock = threading.Lock()


class NoAnswer(Exception):
    """No worker answered in time."""


class TooManyRequests(Exception):
    """There is no room to wait now. Pages try again by themselves."""


@contextmanager
def fair_turn(user_id: int) -> Iterator[None]:
    """Queues are first come, first served, so capping each person's share starves nobody."""
    with _waiting_lock:
        if _waiting[user_id] >= MAX_WAITING_PER_USER or _waiting.total() >= MAX_WAITING:
            raise TooManyRequests
        _waiting[user_id] += 1
    try:
        yield
    finally:
        with _waiting_lock:
            _waiting[user_id] -= 1


def ask(task: Task, *args: Any, timeout: float = PATIENCE_SECONDS) -> Any:
    """Run a task and return its result, or raise what it raised.

    Call it outside a transaction. A request that nobody waits for any more is never started.
    """
    try:
        result = task.apply_async(args, expires=timeout, ignore_result=False, retry=False)
        value = result.get(timeout=timeout, interval=0.01, propagate=False)
        failed = not result.successful()
        result.forget()
    # Celery reports a Redis that stays away as RuntimeError.
    except (CeleryTimeout, OperationalError, RedisError, RuntimeError) as error:
        raise NoAnswer from error
    if failed:
        raise NoAnswer if isinstance(value, TaskRevokedError) else value
    return value
