from datetime import datetime, timedelta

from django.core.validators import MaxValueValidator, MinValueValidator, URLValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from paraphrase_engine.english.spans import Span
from paraphrase_engine.phrases.answers import Method
from prefer_web.accounts.models import User, new_token
from prefer_web.classes.models import Classroom, Membership
from prefer_web.core.forms import lines_of
from prefer_web.studies.models.panels import Panel
from prefer_web.studies.targets import Marked

METHODS = [
    (Method.CONTEXT.value, _("Fitted to the sentence")),
    (Method.PRW.value, _("Weighted PageRank (PRw)")),
    (Method.PR.value, _("PageRank (PR)")),
    (Method.SBP.value, _("Pivot with a syntactic constraint (SBP)")),
    (Method.PIVOT.value, _("Pivot probability")),
]


MAX_WEEKS = 26


class StudyQuerySet(models.QuerySet["Study"]):
    def offered_to(self, student: User) -> "StudyQuerySet":
        """A student who has left the class can still come back to withdraw."""
        own = StudyClass.objects.filter(
            classroom__members__student=student, classroom__archived=False
        )
        in_class = models.Q(pk__in=own.values("study"))
        decided = models.Q(pk__in=student.consents.values("study"))
        return self.filter(in_class & models.Q(state=Study.State.OPEN) | decided)

    def taught_by(self, teacher: User) -> "StudyQuerySet":
        """Its pages name the students of every class, so teaching one of them is not enough."""
        others = StudyClass.objects.exclude(classroom__in=teacher.taught_classes.all())
        teaches_all = ~models.Q(pk__in=others.values("study"))
        return self.filter(
            teaches_all | models.Q(panel__owner=teacher), classroom__teachers=teacher
        )


class Study(models.Model):
    class State(models.TextChoices):
        DRAFT = "draft", _("Draft")
        OPEN = "open", _("Open")
        CLOSED = "closed", _("Closed")

    # The first of its `classes`, whose main teacher owns the panel.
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
    prefilled = models.BooleanField(
        _("Each answer box starts with a copy of the paragraph"),
        default=True,
        help_text=_("A copy invites swapping words. With an empty box, students write their own."),
    )
    aided_post_test = models.BooleanField(
        _("Students have their arm’s help in the post-test"),
        default=True,
        help_text=_("Untick it to measure what they learned in the treatment period."),
    )
    stratified = models.BooleanField(
        _("Balance the arms within each group of a class"),
        default=False,
        help_text=_("Groups come from the roster’s Section or Group column."),
    )
    # Not for a study that an earlier release opened, whose analysis must stay as it was.
    strata_fitted = models.BooleanField(default=True)
    rubric = models.TextField(
        _("Rubric"),
        max_length=3000,
        help_text=_(
            "One level on each line, from the worst, which scores 0. A blank or unchanged "
            "answer scores 0 without a rater."
        ),
    )
    asks_background = models.BooleanField(
        _("Ask for first language and level of English"), default=True
    )
    background_questions = models.TextField(
        _("Other background questions"),
        max_length=5000,
        blank=True,
        help_text=_(
            "One on each line, with any choices after it: Years of English | 0–3 | 4–6 | 7 or "
            "more. Choices single students out less easily than their own words."
        ),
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
    def members(self) -> models.QuerySet[Membership]:
        """Oldest first. A student in two of its classes belongs to the one joined first."""
        classes = self.classes.values("classroom")
        return Membership.objects.filter(classroom__in=classes).order_by("pk")

    @property
    def treatment_period(self) -> "Period | None":
        return getattr(self, "period", None)

    @property
    def pinned_tools(self) -> list[str]:
        """Those of its arms' tools that Prefer itself answers."""
        return sorted({tool for arm in self.arms.all() for tool in arm.tools} - {Tool.LINK})

    @property
    def reads_sentences(self) -> bool:
        """Whether an arm's suggestions need the language models."""
        arms = self.arms.filter(tool=Tool.PREFER)
        return any(arm.ranking_method == Method.CONTEXT for arm in arms)

    @property
    def is_held(self) -> bool:
        """An arm's help has changed since the opening, and the teacher has not agreed to it."""
        return self.is_open and self.fingerprints.filter(agreed_at=None).exists()

    @property
    def statements(self) -> list[str]:
        return lines_of(self.questions)

    @property
    def score_levels(self) -> list[str]:
        """A score is its place in this list."""
        return lines_of(self.rubric)


class StudyClass(models.Model):
    study = models.ForeignKey(Study, models.CASCADE, related_name="classes")
    classroom = models.ForeignKey(Classroom, models.PROTECT, related_name="+")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["study", "classroom"], name="in_study_once")]

    def __str__(self) -> str:
        return str(self.classroom)


class Tool(models.TextChoices):
    PREFER = "prefer", _("Prefer’s suggestions")
    LINK = "link", _("A link to another site")
    THESAURUS = "thesaurus", _("The built-in plain thesaurus")
    NONE = "none", _("Nothing")
    CORRECTIONS = "corrections", _("Corrections")
    REWRITES = "rewrites", _("Sentence rewrites")
    COACH = "coach", _("The coach")


# An arm has any of these, beside one of the others for words and phrases.
EXTRAS = (Tool.CORRECTIONS, Tool.REWRITES, Tool.COACH)


class Arm(models.Model):
    study = models.ForeignKey(Study, models.CASCADE, related_name="arms")
    name = models.CharField(_("Name"), max_length=40)
    tool = models.CharField(
        _("For words and phrases"),
        max_length=10,
        choices=[(tool.value, tool.label) for tool in Tool if tool not in EXTRAS],
    )
    link = models.CharField(
        _("Link"), max_length=500, blank=True, validators=[URLValidator(["http", "https"])]
    )
    # Empty for the study's.
    method = models.CharField(_("Ranking method"), max_length=10, choices=METHODS, blank=True)
    extras = models.JSONField(default=list, blank=True)
    withdrawn = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def tools(self) -> list[str]:
        return [tool for tool in (self.tool, *self.extras) if tool != Tool.NONE]

    @property
    def ranking_method(self) -> str:
        return (self.method or self.study.method) if self.tool == Tool.PREFER else ""

    @property
    def tool_names(self) -> list[str]:
        return [str(Tool(tool).label) for tool in self.tools]

    @property
    def help_in_words(self) -> str:
        """For the teacher: students are not told the method."""
        named = {Tool.LINK.value: self.link}
        if self.ranking_method:
            named[self.tool] = f"{Tool.PREFER.label}: {dict(METHODS)[self.ranking_method]}"
        return "; ".join(named.get(t, str(Tool(t).label)) for t in self.tools) or str(_("No help"))


class Period(models.Model):
    """The weeks between the tests in which each arm's help applies to all its students' writing."""

    study = models.OneToOneField(Study, models.CASCADE, related_name="period")
    # The longest that it may last, as the consent text says.
    weeks = models.PositiveSmallIntegerField()
    starts_at = models.DateTimeField(null=True)
    ends_at = models.DateTimeField(null=True)
    # When the library was first seen to differ from the study's frozen one.
    library_changed_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"{self.weeks} weeks"

    @property
    def longest(self) -> timedelta:
        return timedelta(weeks=self.weeks)

    @property
    def has_begun(self) -> bool:
        return self.starts_at is not None and self.starts_at <= timezone.now()

    @property
    def is_over(self) -> bool:
        return self.ends_at is not None and self.ends_at <= timezone.now()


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
    with_background = models.BooleanField(default=False)
    made_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.kind} at {self.made_at}"
