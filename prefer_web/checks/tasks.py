"""Every process imports this module, and only workers need the engine."""

from celery import shared_task
from django.utils import timezone

from prefer_web import celery_app
from prefer_web.checks.models import FORGOTTEN_AFTER, SECOND_LOOK_LASTS, CheckJob, Pass, SecondLook

FORGET_SECONDS = 600


@shared_task
def quick_turn(turn: int) -> None:
    from prefer_web.checks.work import run_turn

    run_turn(Pass.QUICK, turn)


@shared_task
def full_turn(turn: int) -> None:
    from prefer_web.checks.work import run_turn

    run_turn(Pass.FULL, turn)


@shared_task
def forget_unwatched() -> None:
    now = timezone.now()
    CheckJob.objects.filter(watched_at__lt=now - FORGOTTEN_AFTER).delete()
    SecondLook.objects.filter(watched_at__lt=now - SECOND_LOOK_LASTS).delete()


celery_app.add_periodic_task(FORGET_SECONDS, forget_unwatched.s(), expires=FORGET_SECONDS)
