"""A closed study as plain values, with codes in place of names."""

from dataclasses import dataclass, field
from datetime import datetime

from prefer_web.studies.scores.changes import Change, Counts

MEASURES = ("rephrased", "correct", "targets_rephrased", "targets_correct")


@dataclass(frozen=True)
class Scores:
    """For an answer, means over raters. For a test, the mean score and the summed counts."""

    score: float = 0
    rephrased: float = 0
    correct: float = 0
    targets_rephrased: float = 0
    targets_correct: float = 0


@dataclass(frozen=True)
class Judgement:
    # None for the adjudication.
    rater: str | None
    score: int
    changes: list[Change]
    counts: Counts
    after_export: bool


@dataclass(frozen=True)
class Response:
    paragraph: str
    source: str
    text: str
    attempted: bool
    judgements: list[Judgement]
    # None until every rater has scored it.
    scores: Scores | None
    disputed: bool


@dataclass(frozen=True)
class Use:
    tool: str
    paragraph: str | None
    seconds_in: int
    phrase: str
    offers: list[str]
    accepted: list[str]
    # Empty for a link.
    fingerprint: str


@dataclass(frozen=True)
class ToolState:
    """A tool as it stood for some of the study's time."""

    fingerprint: str
    tool: str
    at_opening: bool
    first_seen_at: datetime
    agreed_at: datetime | None
    details: dict[str, str]


@dataclass(frozen=True)
class Resumption:
    ended_at: datetime
    resumed_at: datetime
    minutes: int
    reason: str


@dataclass(frozen=True)
class Sitting:
    minutes: float
    timed_out: bool
    extra_minutes: int
    resumptions: list[Resumption]
    # None if the release that ran the test did not count them.
    failed_lookups: int | None
    responses: list[Response]
    uses: list[Use]
    scores: Scores | None
    # The share of its words that stand in runs copied from the paragraphs. None without words.
    copied: float | None


@dataclass(frozen=True)
class Person:
    code: str
    arm: str
    form_order: str
    stratum: str
    position: int | None
    agreement: list[int | None]
    comment: str
    classroom: str
    # By column. A question that they left empty has no entry.
    background: dict[str, str]
    # For how long their arm's help applied. None without a treatment period.
    period_days: float | None
    # By day of the period, and kind.
    doses: dict[tuple[int, str], int]
    # By phase. A missed test has no entry.
    sittings: dict[str, Sitting] = field(default_factory=dict)

    def scores(self, phase: str) -> Scores | None:
        return self.sittings[phase].scores if phase in self.sittings else None

    def score(self, phase: str) -> float | None:
        scores = self.scores(phase)
        return scores.score if scores else None

    def copied(self, phase: str) -> float | None:
        return self.sittings[phase].copied if phase in self.sittings else None

    def dose(self, kind: str) -> int:
        return sum(count for (_day, each), count in self.doses.items() if each == kind)

    @property
    def active_days(self) -> int:
        return len({day for day, _kind in self.doses})

    @property
    def extra_minutes(self) -> int:
        return max((sitting.extra_minutes for sitting in self.sittings.values()), default=0)

    @property
    def uses(self) -> list[Use]:
        return [use for sitting in self.sittings.values() for use in sitting.uses]


@dataclass(frozen=True)
class Recruitment:
    unanswered: int
    declined: int
    withdrawn_before_allocation: int
    never_started: int
    withdrawn: dict[str, int]


@dataclass(frozen=True)
class ArmDesign:
    tool: str
    method: str
    extras: list[str]


@dataclass(frozen=True)
class Records:
    simulated: bool
    # In the design's order.
    arms: dict[str, ArmDesign]
    aided_post_test: bool
    # What a treatment period counts, or nothing if the study had none.
    dose_kinds: dict[str, str]
    library_changed: bool
    strata_fitted: bool
    # Each background question's words, by column.
    questions: dict[str, str]
    phases: list[str]
    raters: list[str]
    score_levels: int
    statements: list[str]
    recruitment: Recruitment
    # Everyone who was randomised and has not withdrawn.
    people: list[Person]
    tool_states: list[ToolState]

    def changed_uses(self, person: Person) -> int:
        """Their look-ups that were answered otherwise than they would have been at the opening."""
        first = {each.fingerprint for each in self.tool_states if each.at_opening}
        later = {each.fingerprint for each in self.tool_states} - first
        return sum(use.fingerprint in later for use in person.uses)

    def in_arm(self, arm: str) -> list[Person]:
        return [person for person in self.people if person.arm == arm]

    def analysed(self, arm: str, phase: str) -> list[Person]:
        """Those in the arm who have both a pre-test score and one for `phase`."""
        return [each for each in self.in_arm(arm) if each.scores("pre") and each.scores(phase)]

    def pairs(self, arm: str, phase: str) -> list[tuple[Scores, Scores]]:
        """The two scores of those who are `analysed`."""
        both = ((person.scores("pre"), person.scores(phase)) for person in self.in_arm(arm))
        return [(before, after) for before, after in both if before and after]

    @property
    def responses(self) -> list[Response]:
        sittings = (sitting for person in self.people for sitting in person.sittings.values())
        return [response for sitting in sittings for response in sitting.responses]
