from django.db import transaction

from prefer_web import celery_app

LOOK_EVERY_SECONDS = 15


def wake_worker() -> None:
    """If the message is lost, the next periodic look finds the job."""

    def send() -> None:
        task = "prefer_web.lti.tasks.run_jobs"
        celery_app.send_task(task, expires=LOOK_EVERY_SECONDS, retry=False, ignore_result=True)

    transaction.on_commit(send, robust=True)
