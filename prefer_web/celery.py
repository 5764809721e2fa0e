import os
import warnings

from celery import Celery, signals

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "prefer_web.settings")
# Django's checks import every view, and workers serve none.
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")
# Four workers would each repeat this in a container, where root is usual. They read only JSON.
warnings.filterwarnings("ignore", message="You.re running the worker with superuser")

app = Celery("prefer")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()


@signals.setup_logging.connect
def keep_djangos_logging(**kwargs: object) -> None:
    """With a receiver here, Celery adds no handler of its own, which would log exceptions whole."""
