from datetime import timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from paraphrase_engine.sentences.briefs import Style

# The page asks at least every two seconds, even from a hidden tab.
ABANDONED_AFTER = timedelta(seconds=10)
KEEP_UNAPPLIED = timedelta(hours=1)
# Where a teacher allows no answers. Every rewrite of the sentence would hold them.
CORRECT_IT_FIRST = _(
    "This sentence may have a mistake. Correct it yourself, then try again. If it is right, "
    "choose Ignore on its underline in Check my writing."
)


class State(models.TextChoices):
    WAITING = "waiting"
    WORKING = "working"
    DONE = "done"
    CANCELLED = "cancelled"
    FAILED = "failed"


UNFINISHED = (State.WAITING, State.WORKING)


class RewriteJobs(models.QuerySet["RewriteJob"]):
    def unfinished(self) -> "RewriteJobs":
        return self.filter(state__in=UNFINISHED)

    def wanted(self) -> "RewriteJobs":
        return self.unfinished().filter(watched_at__gt=timezone.now() - ABANDONED_AFTER)

    def expired(self) -> "RewriteJobs":
        return self.filter(applied_rank=None, created_at__lt=timezone.now() - KEEP_UNAPPLIED)


class RewriteJob(models.Model):
    """One request to rewrite a sentence. The worker fills it in, and the page watches it."""

    essay = models.ForeignKey("writing.Essay", models.CASCADE, related_name="rewrites")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="rewrites")
    sentence = models.TextField()
    style = models.CharField(max_length=10, default=Style.SAME.value)
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    message = models.TextField(blank=True)
    # Each is a `changes.Rewrite` as a dict.
    versions = models.JSONField(default=list)
    # Copied from the essay's record of accepted help.
    applied_rank = models.PositiveSmallIntegerField(null=True)
    created_at = models.DateTimeField(auto_now_add=True)
    watched_at = models.DateTimeField(default=timezone.now)
    worked_at = models.DateTimeField(null=True, db_index=True)

    objects = RewriteJobs.as_manager()

    def __str__(self) -> str:
        return f"Rewrite {self.pk}"
