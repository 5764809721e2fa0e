from celery import shared_task

from prefer_web import celery_app
from prefer_web.rewrites.models import RewriteJob

FORGET_SECONDS = 600


@shared_task
def rewrite(job_id: int) -> None:
    # Every process imports this module, and only the sentences worker needs the engine.
    from prefer_web.rewrites.work import run_job

    run_job(job_id)


@shared_task
def forget_unapplied() -> None:
    RewriteJob.objects.expired().delete()


celery_app.add_periodic_task(FORGET_SECONDS, forget_unapplied.s(), expires=FORGET_SECONDS)
