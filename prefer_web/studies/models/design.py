from datetime import datetime

from django.core.validators import MaxValueValidator, MinValueValidator, URLValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from paraphrase_engine.english.spans import Span
from paraphrase_engine.phrases.answers import Method
from prefer_web.accounts.models import User, new_token
from prefer_web.classes.models import Classroom
from prefer_web.studies.models.panels import Panel
from prefer_web.studies.targets import Marked

METHODS = [
    (Method.CONTEXT.value, _("Fitted to the sentence")),
    (Method.PRW.value, _("Weighted PageRank (PRw)")),
    (Method.PR.value, _("PageRank (PR)")),
    (Method.PIVOT.value, _("Pivot probability")),
]


class StudyQuerySet(models.QuerySet["Study"]):
    def offered_to(self, student: User) -> "StudyQuerySet":
        """A student who has left the class can still come back to withdraw."""
        in_class = models.Q(classroom__in=student.memberships.values("classroom"))
        decided = models.Q(pk__in=student.consents.values("study"))
        return self.filter(in_class & models.Q(state=Study.State.OPEN) | decided)


class Study(models.Model):
    class State(models.TextChoices):
        DRAFT = "draft", _("Draft")
        OPEN = "open", _("Open")
        CLOSED = "closed", _("Closed")

    classroom = models.ForeignKey(Classroom, models.PROTECT, related_name="studies")
    panel = models.OneToOneField(Panel, models.CASCADE, related_name="study")
    slug = models.SlugField(unique=True)
    title = models.CharField(_("Title"), max_length=150)
    state = models.CharField(max_length=10, choices=State, default=State.DRAFT)
    consent_text = models.TextField(_("Consent text"), max_length=20_000)
    instructions = models.TextField(_("Instructions above each test"), max_length=5000)
    method = models.CharField(
        _("How Prefer ranks its suggestions"),
        max_length=10,
        choices=METHODS,
        default=Method.CONTEXT.value,
        help_text=_("The editor fits them to the sentence. The paper used weighted PageRank."),
    )
    show_targets = models.BooleanField(_("Show students the target phrases"), default=True)
    stratified = models.BooleanField(
        _("Balance the arms within each group of the class"),
        default=False,
        help_text=_("Groups come from the roster’s Section or Group column."),
    )
    questions = models.TextField(
        _("Exit questionnaire"),
        max_length=5000,
        blank=True,
        help_text=_(
            "One statement on each line, to agree or disagree with after the post-test. "
            "Leave it empty for no questionnaire."
        ),
    )
    seed = models.CharField(max_length=40, default=new_token)
    # How many have been randomised in each stratum. A withdrawal never lowers it.
    allocated = models.JSONField(default=dict)
    # The library versions and the models that were in use at opening.
    pins = models.JSONField(default=dict)
    simulated = models.BooleanField(default=False)
    # Counted when the study closes, so that the flow stays true as the class changes.
    unanswered = models.PositiveIntegerField(default=0)
    declined = models.PositiveIntegerField(default=0)
    withdrawn_before_allocation = models.PositiveIntegerField(default=0)
    opened_at = models.DateTimeField(null=True)
    closed_at = models.DateTimeField(null=True)

    objects = StudyQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("studies:overview", args=[self.slug])

    @property
    def is_draft(self) -> bool:
        return self.state == self.State.DRAFT

    @property
    def is_open(self) -> bool:
        return self.state == self.State.OPEN

    @property
    def is_closed(self) -> bool:
        return self.state == self.State.CLOSED

    @property
    def pinned_tools(self) -> list[str]:
        """Those of its arms' tools that Prefer itself answers."""
        ours = self.arms.filter(tool__in=[Tool.PREFER, Tool.THESAURUS])
        return sorted(set(ours.values_list("tool", flat=True)))

    @property
    def is_held(self) -> bool:
        """An arm's help has changed since the opening, and the teacher has not agreed to it."""
        return self.is_open and self.fingerprints.filter(agreed_at=None).exists()

    @property
    def statements(self) -> list[str]:
        return [line.strip() for line in self.questions.splitlines() if line.strip()]


class Tool(models.TextChoices):
    PREFER = "prefer", _("Prefer’s suggestions")
    LINK = "link", _("A link to another site")
    THESAURUS = "thesaurus", _("The built-in plain thesaurus")
    NONE = "none", _("No help")


class Arm(models.Model):
    study = models.ForeignKey(Study, models.CASCADE, related_name="arms")
    name = models.CharField(_("Name"), max_length=40)
    tool = models.CharField(_("Help in the post-test"), max_length=10, choices=Tool)
    link = models.CharField(
        _("Link"), max_length=500, blank=True, validators=[URLValidator(["http", "https"])]
    )
    withdrawn = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name


class Paragraph(models.Model):
    study = models.ForeignKey(Study, models.CASCADE, related_name="paragraphs")
    form = models.CharField(max_length=1)
    number = models.PositiveSmallIntegerField()
    text = models.TextField()
    target_offsets = models.JSONField(default=list)

    class Meta:
        ordering = ["form", "number"]

    def __str__(self) -> str:
        return f"{self.form}{self.number}"

    @property
    def marked(self) -> Marked:
        return Marked(self.text, tuple(Span(*offsets) for offsets in self.target_offsets))


class Phase(models.Model):
    class Kind(models.TextChoices):
        PRE = "pre", _("Pre-test")
        POST = "post", _("Post-test")
        DELAYED = "delayed", _("Delayed test")

        @classmethod
        def after(cls, kind: str) -> list[str]:
            return cls.values[cls.values.index(kind) + 1 :]

    study = models.ForeignKey(Study, models.CASCADE, related_name="phases")
    kind = models.CharField(max_length=10, choices=Kind)
    minutes = models.PositiveSmallIntegerField(
        _("Time limit in minutes"),
        default=30,
        validators=[MinValueValidator(1), MaxValueValidator(600)],
    )
    opens_at = models.DateTimeField(_("Opens"), null=True, blank=True)
    closes_at = models.DateTimeField(_("Closes"), null=True, blank=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["study", "kind"], name="each_phase_once")]

    def __str__(self) -> str:
        return self.get_kind_display()

    def closed_by(self, moment: datetime) -> bool:
        return self.closes_at is not None and self.closes_at <= moment

    @property
    def is_over(self) -> bool:
        return self.closed_by(timezone.now())

    @property
    def is_open(self) -> bool:
        return self.opens_at is not None and self.opens_at <= timezone.now() and not self.is_over


class ExportRecord(models.Model):
    study = models.ForeignKey(Study, models.CASCADE, related_name="exports")
    # Empty for the command line.
    username = models.CharField(max_length=150, blank=True)
    kind = models.CharField(max_length=4)
    with_names = models.BooleanField()
    made_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.kind} at {self.made_at}"
