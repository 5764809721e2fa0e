"""On the `library` queue, where a slow platform holds up no look-up or rewrite."""

from celery import shared_task

from prefer_web import celery_app
from prefer_web.lti.wake import LOOK_EVERY_SECONDS


@shared_task
def run_jobs() -> None:
    from prefer_web.lti import jobs

    jobs.take_turn()


celery_app.add_periodic_task(LOOK_EVERY_SECONDS, run_jobs.s(), expires=LOOK_EVERY_SECONDS)
