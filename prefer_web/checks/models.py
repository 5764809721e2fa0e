from datetime import timedelta

from django.db import models
from django.db.models import Q
from django.utils import timezone

from paraphrase_engine.corrections.answers import Correction

# A check that no page asks about pauses, and goes on when one does.
PAUSED_AFTER = timedelta(seconds=20)
FORGOTTEN_AFTER = timedelta(hours=1)
# Someone who is looking at a list of paraphrases does not wait long.
SECOND_LOOK_LASTS = timedelta(seconds=15)
SECOND_LOOK_ABANDONED_AFTER = timedelta(seconds=3)
# A sentence that has brought down so many turns is passed over.
MOST_TRIES = 3
MAX_PLACE_CHARACTERS = 300


class Pass(models.TextChoices):
    """Each names a field of `Sentence`."""

    QUICK = "quick"
    FULL = "full"


class Readiness(models.TextChoices):
    READY = "ready"
    LOADING = "loading"
    ABSENT = "absent"


class Lane(models.Model):
    """One pass's place in its worker's queue. All checks share it, so they crowd nothing out."""

    name = models.CharField(max_length=10, choices=Pass, primary_key=True)
    # Of the messages that name this turn, the first to arrive takes it.
    turn = models.BigIntegerField(default=0)
    # When a message was last sent or a worker last gave a sign. None while there is no work.
    active_at = models.DateTimeField(null=True)
    # Since when a turn has waited for a worker.
    due_at = models.DateTimeField(null=True)
    readiness = models.CharField(max_length=10, choices=Readiness, default=Readiness.READY)

    def __str__(self) -> str:
        return self.name


class CheckJob(models.Model):
    """The check of one essay, as a page last sent it."""

    essay = models.OneToOneField("writing.Essay", models.CASCADE, related_name="check_job")
    # Counts the texts that were sent, so that a page can tell whether its own is the last.
    draft = models.PositiveIntegerField(default=0)
    # Counts results, so that a page can ask for those that it has not seen.
    revision = models.PositiveIntegerField(default=0)
    watched_at = models.DateTimeField(default=timezone.now, db_index=True)
    # Each pass turns to the check that it served longest ago.
    quick_at = models.DateTimeField(null=True)
    full_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"Check of essay {self.essay_id}"


class Sentences(models.QuerySet["Sentence"]):
    def due(self, name: Pass) -> "Sentences":
        lacking = Q(**{f"{name}__isnull": True, f"{name}_tries__lt": MOST_TRIES})
        return self.filter(lacking, full__isnull=True)

    def watched(self) -> "Sentences":
        return self.filter(job__watched_at__gt=timezone.now() - PAUSED_AFTER)


class Sentence(models.Model):
    job = models.ForeignKey(CheckJob, models.CASCADE, related_name="sentences")
    # A digest of all that the result depends on.
    key = models.CharField(max_length=32)
    text = models.TextField()
    # What each pass found: a list of `Correction`s as dicts, or None until it has run.
    quick = models.JSONField(null=True)
    full = models.JSONField(null=True)
    quick_tries = models.PositiveSmallIntegerField(default=0)
    full_tries = models.PositiveSmallIntegerField(default=0)
    revision = models.PositiveIntegerField(default=0)

    objects = Sentences.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["job", "key"], name="checked_once")]

    def __str__(self) -> str:
        return f"Sentence {self.pk}"

    @property
    def corrections(self) -> list[Correction]:
        found = self.quick if self.full is None else self.full
        return [Correction.from_dict(each) for each in found or ()]


class SecondLooks(models.QuerySet["SecondLook"]):
    def wanted(self) -> "SecondLooks":
        watched = timezone.now() - SECOND_LOOK_ABANDONED_AFTER
        return self.filter(found__isnull=True, watched_at__gt=watched)


class SecondLook(models.Model):
    """A look-up's selection, for the backbone. One a person, until the page has the result."""

    lookup = models.OneToOneField("writing.Lookup", models.CASCADE, related_name="second_look")
    text = models.TextField()
    start = models.PositiveIntegerField()
    end = models.PositiveIntegerField()
    taken = models.BooleanField(default=False)
    # A list of one `Correction` as a dict, or of none. None until the backbone has looked.
    found = models.JSONField(null=True)
    created_at = models.DateTimeField(auto_now_add=True)
    watched_at = models.DateTimeField(default=timezone.now)

    objects = SecondLooks.as_manager()

    def __str__(self) -> str:
        return f"Second look {self.pk}"


class Ignored(models.Model):
    """An underline that the writer does not want to see again in an essay."""

    essay = models.ForeignKey("writing.Essay", models.CASCADE, related_name="ignored")
    # See `marks.place_of`.
    place = models.CharField(max_length=MAX_PLACE_CHARACTERS)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["essay", "place"], name="ignored_once")]

    def __str__(self) -> str:
        return f"Ignored {self.pk}"
