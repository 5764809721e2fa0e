"""Every process imports this module, and only workers need the engine."""

import time

from celery import shared_task

from prefer_web import celery_app

ROUND_SECONDS = 20


@shared_task
def proofread(until: float | None = None) -> None:
    """Each turn queues the next behind any look-ups, until the next round takes over."""
    from prefer_web.gradebook.proofreadings import take_turn

    until = until or time.time() + ROUND_SECONDS
    if take_turn() and (left := until - time.time()) > 0:
        proofread.apply_async([until], expires=left)


celery_app.add_periodic_task(ROUND_SECONDS, proofread.s(), expires=ROUND_SECONDS)
