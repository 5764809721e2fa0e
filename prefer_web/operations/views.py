import shutil

from django.conf import settings
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from kombu.exceptions import OperationalError
from redis import RedisError

from prefer_web import celery_app
from prefer_web.accounts.access import require_admin
from prefer_web.library.models import Job, State
from prefer_web.operations.models import TaskFailure, Worker


def status(request: HttpRequest) -> HttpResponse:
    require_admin(request)
    workers = list(Worker.objects.alive().order_by("name"))
    waiting = _queue_lengths()
    context = {
        "queues": [
            {
                "name": queue,
                "waiting": waiting.get(queue),
                "workers": [worker for worker in workers if worker.queue == queue],
            }
            for queue in settings.QUEUES
        ],
        "broker_answers": bool(waiting),
        "loaders": [(worker, loader) for worker in workers for loader in worker.loaders],
        "failed_builds": Job.objects.filter(state=State.FAILED)[:20],
        "failures": TaskFailure.objects.all()[:20],
        "database": connection.display_name,
        "embedded": settings.EMBEDDED_BROKER,
        "free_bytes": shutil.disk_usage(settings.DATA_DIR).free,
    }
    return render(request, "operations/status.html", context)


def _queue_lengths() -> dict[str, int]:
    """Empty when the broker does not answer."""
    try:
        with celery_app.connection_for_read() as broker:
            channel = broker.ensure_connection(max_retries=0).default_channel
            return {queue: channel.queue_declare(queue).message_count for queue in settings.QUEUES}
    except (OperationalError, RedisError):
        return {}
