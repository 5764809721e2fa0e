from celery import shared_task

from prefer_web import celery_app
from prefer_web.core.sessions import forget_idle_sessions
from prefer_web.core.submissions import forget_old_submissions

FORGET_SECONDS = 300


@shared_task
def forget_ended_sessions() -> None:
    forget_idle_sessions()
    forget_old_submissions()


celery_app.add_periodic_task(FORGET_SECONDS, forget_ended_sessions.s(), expires=FORGET_SECONDS)
