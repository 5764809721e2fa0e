"""Every figure that the results page shows. As JSON, this is the export's statistics.json."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from operator import attrgetter, methodcaller
from statistics import fmean

from paraphrase_engine.english.spans import phrase_key
from prefer_web.studies.analysis.agreement import Icc, PairAgreement, icc, pair_agreements
from prefer_web.studies.analysis.ancova import Ancova, ancova
from prefer_web.studies.analysis.estimates import (
    Summary,
    Unavailable,
    percent_change,
    ratio,
    summarise,
)
from prefer_web.studies.analysis.records import Person, Records, Scores

TABLE_TWO = (
    "score",
    "rephrased",
    "correct",
    "correctness_rate",
    "targets_rephrased",
    "targets_correct",
    "targets_correctness_rate",
)


@dataclass(frozen=True)
class ArmFlow:
    allocated: int
    withdrawn: int
    missed_post: int
    awaiting_rating: int
    analysed: int
    took_delayed: int


@dataclass(frozen=True)
class Flow:
    invited: int
    unanswered: int
    declined: int
    agreed: int
    withdrawn_before_allocation: int
    never_started: int
    randomised: int
    arms: dict[str, ArmFlow]


@dataclass(frozen=True)
class Shift:
    pre: float | None
    post: float | None
    difference: float | None
    percent_change: float | None


@dataclass(frozen=True)
class Agreement:
    """Of the raters' own scores, before any adjudication."""

    weighted_kappa: tuple[PairAgreement, ...]
    icc: Icc | Unavailable
    icc_of_correct_changes: Icc | Unavailable


@dataclass(frozen=True)
class RatingProgress:
    answers: int
    not_attempted: int
    waiting: int
    adjudicated: int
    untouched_tests: int
    unsettled: int


@dataclass(frozen=True)
class ToolSummary:
    tool: str
    users: int
    uses: Summary
    accepted: int | None
    commonest: list[tuple[str, int]]
    # Uses by each student, of each extra tool.
    extras: dict[str, Summary]


@dataclass(frozen=True)
class PeriodSummary:
    """By arm, over everyone who was randomised and has not withdrawn."""

    days: dict[str, Summary]
    active_days: dict[str, Summary]
    # By kind, then arm.
    dose: dict[str, dict[str, Summary]]
    library_changed: bool


@dataclass(frozen=True)
class Deviations:
    """Where the study did not run as designed. A report should mention each."""

    help_changes: int
    changed_lookups: int
    students_with_changed_lookups: int
    failed_lookups: int
    reopened_tests: int


@dataclass(frozen=True)
class Results:
    simulated: bool
    flow: Flow
    rating: RatingProgress
    descriptives: dict[str, dict[str, Summary]]
    table_2: dict[str, dict[str, Shift]]
    ancova: Ancova | Unavailable
    delayed_ancova: Ancova | Unavailable | None
    agreement: Agreement
    tool_use: dict[str, ToolSummary]
    questionnaire: list[tuple[str, dict[str, Summary]]]
    deviations: Deviations
    aided_post_test: bool
    # Students by class or background question, then answer, then arm. "" is no answer.
    baseline: dict[str, dict[str, dict[str, int]]]
    copied: dict[str, dict[str, Summary]]
    period: PeriodSummary | None


def analyse(records: Records) -> Results:
    people = {arm: records.in_arm(arm) for arm in records.arms}
    return Results(
        simulated=records.simulated,
        flow=_flow(records),
        rating=_rating_progress(records),
        descriptives={
            arm: {phase: summarise(p.score(phase) for p in people[arm]) for phase in records.phases}
            for arm in people
        },
        table_2={
            measure: {arm: _shift(records.pairs(arm, "post"), measure) for arm in people}
            for measure in TABLE_TWO
        },
        ancova=_ancova(records, "post"),
        delayed_ancova=_ancova(records, "delayed") if "delayed" in records.phases else None,
        agreement=_agreement(records),
        tool_use={arm: _tool_summary(records, arm) for arm in people},
        questionnaire=[
            (text, {arm: summarise(p.agreement[index] for p in people[arm]) for arm in people})
            for index, text in enumerate(records.statements)
        ],
        deviations=_deviations(records),
        aided_post_test=records.aided_post_test,
        baseline=_baseline(records),
        copied={
            arm: {
                phase: summarise(p.copied(phase) for p in people[arm]) for phase in records.phases
            }
            for arm in people
        },
        period=_period(records) if records.dose_kinds else None,
    )


def _baseline(records: Records) -> dict[str, dict[str, dict[str, int]]]:
    traits = [(each.arm, {"class": each.classroom} | each.background) for each in records.people]
    baseline = {}
    for column in ("class", *records.questions):
        counts = Counter((own.get(column, ""), arm) for arm, own in traits)
        answers = sorted({answer for answer, _arm in counts}, key=lambda each: (not each, each))
        baseline[column] = {
            each: {arm: counts[each, arm] for arm in records.arms} for each in answers
        }
    return baseline


def _period(records: Records) -> PeriodSummary:
    def by_arm(measure: Callable[[Person], float | None]) -> dict[str, Summary]:
        return {arm: summarise(map(measure, records.in_arm(arm))) for arm in records.arms}

    return PeriodSummary(
        days=by_arm(attrgetter("period_days")),
        active_days=by_arm(attrgetter("active_days")),
        dose={kind: by_arm(methodcaller("dose", kind)) for kind in records.dose_kinds},
        library_changed=records.library_changed,
    )


def _deviations(records: Records) -> Deviations:
    changed = [records.changed_uses(person) for person in records.people]
    sittings = [sitting for person in records.people for sitting in person.sittings.values()]
    return Deviations(
        help_changes=sum(not each.at_opening for each in records.tool_states),
        changed_lookups=sum(changed),
        students_with_changed_lookups=sum(map(bool, changed)),
        failed_lookups=sum(sitting.failed_lookups or 0 for sitting in sittings),
        reopened_tests=sum(bool(sitting.resumptions) for sitting in sittings),
    )


def _flow(records: Records) -> Flow:
    recruitment, arms = records.recruitment, {}
    for arm in records.arms:
        people, analysed = records.in_arm(arm), len(records.pairs(arm, "post"))
        took_post = sum("post" in person.sittings for person in people)
        arms[arm] = ArmFlow(
            allocated=len(people) + recruitment.withdrawn[arm],
            withdrawn=recruitment.withdrawn[arm],
            missed_post=len(people) - took_post,
            awaiting_rating=took_post - analysed,
            analysed=analysed,
            took_delayed=sum("delayed" in person.sittings for person in people),
        )
    randomised = sum(arm.allocated for arm in arms.values())
    agreed = randomised + recruitment.never_started + recruitment.withdrawn_before_allocation
    return Flow(
        invited=agreed + recruitment.declined + recruitment.unanswered,
        unanswered=recruitment.unanswered,
        declined=recruitment.declined,
        agreed=agreed,
        withdrawn_before_allocation=recruitment.withdrawn_before_allocation,
        never_started=recruitment.never_started,
        randomised=randomised,
        arms=arms,
    )


def _rating_progress(records: Records) -> RatingProgress:
    responses = records.responses
    return RatingProgress(
        answers=len(responses),
        not_attempted=sum(not response.attempted for response in responses),
        waiting=sum(response.scores is None for response in responses),
        adjudicated=sum(each.rater is None for r in responses for each in r.judgements),
        untouched_tests=sum(
            not any(response.attempted for response in sitting.responses)
            for person in records.people
            for sitting in person.sittings.values()
        ),
        unsettled=sum(response.disputed for response in responses),
    )


def _shift(pairs: Sequence[tuple[Scores, Scores]], measure: str) -> Shift:
    if not pairs:
        return Shift(None, None, None, None)
    pre, post = (_level(scores, measure) for scores in zip(*pairs, strict=True))
    difference = None if pre is None or post is None else post - pre
    return Shift(pre, post, difference, percent_change(pre, post))


def _level(scores: Sequence[Scores], measure: str) -> float | None:
    """A mean per student or, for a rate, the arm's correct changes in 100 of its changes."""
    if not measure.endswith("correctness_rate"):
        return fmean(getattr(each, measure) for each in scores)
    which = measure.removesuffix("correctness_rate")
    correct = sum(getattr(each, f"{which}correct") for each in scores)
    return ratio(100 * correct, sum(getattr(each, f"{which}rephrased") for each in scores))


def _ancova(records: Records, phase: str) -> Ancova | Unavailable:
    people = [person for arm in records.arms for person in records.analysed(arm, phase)]
    return ancova(
        {arm: [(a.score, b.score) for a, b in records.pairs(arm, phase)] for arm in records.arms},
        [person.stratum for person in people if records.strata_fitted],
    )


def _agreement(records: Records) -> Agreement:
    by_rater = ({each.rater: each for each in r.judgements} for r in records.responses)
    complete = [
        [judged[rater] for rater in records.raters]
        for judged in by_rater
        if judged and all(rater in judged for rater in records.raters)
    ]
    scores = [[each.score for each in row] for row in complete]
    return Agreement(
        pair_agreements(scores, records.raters, levels=records.score_levels, weights="quadratic"),
        icc(scores),
        icc([[each.counts.correct for each in row] for row in complete]),
    )


def _tool_summary(records: Records, arm: str) -> ToolSummary:
    design = records.arms[arm]
    uses = [person.uses for person in records.in_arm(arm) if "post" in person.sittings]
    every_use = [use for own in uses for use in own]
    looked_up = (use.phrase for use in every_use if use.phrase and use.tool == design.tool)
    offers_edits = {"prefer", "corrections", "rewrites"} & {design.tool, *design.extras}
    return ToolSummary(
        tool=design.tool,
        users=sum(map(bool, uses)),
        uses=summarise(map(len, uses)),
        accepted=sum(len(use.accepted) for use in every_use) if offers_edits else None,
        commonest=Counter(map(phrase_key, looked_up)).most_common(5),
        extras={
            extra: summarise(sum(use.tool == extra for use in own) for own in uses)
            for extra in design.extras
        },
    )
