from datetime import timedelta

from django.db import models
from django.utils import timezone

from paraphrase_engine.inference.loader import Stage

HEARTBEAT = timedelta(seconds=10)


class WorkerQuerySet(models.QuerySet["Worker"]):
    def alive(self) -> "WorkerQuerySet":
        return self.filter(seen_at__gte=timezone.now() - 3 * HEARTBEAT)

    def have_models(self, queue: str) -> bool:
        reports = self.alive().filter(queue=queue).values_list("loaders", flat=True)
        return any(loader["stage"] == Stage.READY for report in reports for loader in report)


class Worker(models.Model):
    """A worker's last report. It goes through the database, as workers may be on other machines."""

    name = models.CharField(max_length=300, unique=True)
    queue = models.CharField(max_length=20)
    # For each group of models: their addresses, and the fields of their loader's `Status`.
    loaders = models.JSONField(default=list)
    seen_at = models.DateTimeField()

    objects = WorkerQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name


class TaskFailure(models.Model):
    """A task that crashed. Its arguments and message are left out: they may hold essay text."""

    task = models.CharField(max_length=200)
    error = models.CharField(max_length=200)
    failed_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.task}: {self.error}"
