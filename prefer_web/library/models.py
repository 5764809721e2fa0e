import uuid
from dataclasses import replace
from pathlib import Path

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from paraphrase_engine.library.builds.request import Request


def uploads_dir() -> Path:
    return settings.DATA_DIR / "uploads"


class State(models.TextChoices):
    QUEUED = "queued", _("Waiting")
    RUNNING = "running", _("Working")
    # A preview is there for the admin to approve.
    READY = "ready", _("Ready to build")
    # Past the point of cancelling.
    PUBLISHING = "publishing", _("Finishing")
    # Its download failed, and is tried again at `retry_at`.
    POSTPONED = "postponed", _("Not downloaded yet")
    DONE = "done", _("Built")
    FAILED = "failed", _("Failed")
    CANCELLED = "cancelled", _("Cancelled")


CLAIMED = (State.RUNNING, State.PUBLISHING)
ACTIVE = (State.QUEUED, *CLAIMED)
RESTING = (State.READY, State.POSTPONED, State.FAILED, State.CANCELLED)


class Job(models.Model):
    """A source on its way into the library. This row is the truth; messages only wake workers."""

    # A `Request`, whose files are named relative to `upload_dir`.
    request = models.JSONField()
    upload = models.UUIDField(default=uuid.uuid4)
    # Until it is approved, a job's work is the preview.
    approved = models.BooleanField(default=False)
    # Nobody need watch it: it outwaits a failed download, and switches its source on.
    unattended = models.BooleanField(default=False)
    retry_at = models.DateTimeField(null=True)
    failed_downloads = models.PositiveSmallIntegerField(default=0)
    state = models.CharField(max_length=12, choices=State, default=State.QUEUED)
    # New for each attempt, so a worker that was given up for dead can change nothing.
    claim = models.UUIDField(null=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    stage = models.TextField(blank=True)
    done = models.FloatField(default=0)
    preview = models.JSONField(null=True)
    error = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    started_at = models.DateTimeField(null=True)
    # The heartbeat while it runs; otherwise the last change.
    touched_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.request["title"] or self.request["name"]

    def get_absolute_url(self) -> str:
        return reverse("library:job", args=[self.pk])

    @property
    def is_active(self) -> bool:
        return self.state in ACTIVE

    @property
    def upload_dir(self) -> Path:
        return uploads_dir() / self.upload.hex

    def located_request(self) -> Request:
        request = Request.from_json(self.request)
        return replace(request, files=tuple(str(self.upload_dir / name) for name in request.files))
