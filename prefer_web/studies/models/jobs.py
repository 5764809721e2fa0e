from datetime import timedelta

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext as _

from prefer_web.accounts.models import User
from prefer_web.studies.models.design import Paragraph
from prefer_web.studies.models.participation import ToolUse

# The page asks every second, and at least once a minute from a hidden tab.
ABANDONED_AFTER = timedelta(seconds=70)
KEPT_FOR = timedelta(minutes=5)


class ExtraJobQuerySet(models.QuerySet["ExtraJob"]):
    def wanted(self) -> "ExtraJobQuerySet":
        return self.filter(finished=False, watched_at__gt=timezone.now() - ABANDONED_AFTER)

    def fail(self) -> None:
        message = _("This help is not available right now. Try again, or tell your teacher.")
        self.filter(finished=False).update(finished=True, failed=True, message=message)

    def expired(self) -> "ExtraJobQuerySet":
        return self.filter(watched_at__lt=timezone.now() - KEPT_FOR)


class ExtraJob(models.Model):
    """One question for corrections or rewrites, in a test or a preview. A worker fills it in."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    paragraph = models.ForeignKey(Paragraph, models.CASCADE, related_name="+")
    # None in a preview.
    use = models.OneToOneField(ToolUse, models.CASCADE, null=True, related_name="+")
    tool = models.CharField(max_length=12)
    # The whole answer, and the part that is asked about.
    text = models.TextField()
    start = models.PositiveIntegerField()
    end = models.PositiveIntegerField()
    # Whether the arm has corrections, without which a rewrite makes none.
    corrects = models.BooleanField()
    # Each is an `extras.Finding`.
    findings = models.JSONField(default=list)
    report = models.JSONField(null=True)
    message = models.TextField(blank=True)
    finished = models.BooleanField(default=False)
    # The help was not available.
    failed = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)
    watched_at = models.DateTimeField(default=timezone.now)
    taken_at = models.DateTimeField(null=True)

    objects = ExtraJobQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.tool} {self.pk}"
