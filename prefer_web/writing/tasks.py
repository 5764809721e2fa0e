from celery import shared_task


@shared_task
def can_look_up() -> bool:
    return True
