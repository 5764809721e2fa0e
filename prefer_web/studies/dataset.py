"""From the database to the records that results and exports are made of."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean

from django.utils.translation import gettext as _

from paraphrase_engine.errors import InputError
from prefer_web.studies.analysis.records import (
    MEASURES,
    Judgement,
    Person,
    Records,
    Recruitment,
    Response,
    Resumption,
    Scores,
    Sitting,
    Treatment,
    Use,
)
from prefer_web.studies.models import Answer, Attempt, Rating, Study, ToolUse
from prefer_web.studies.scores.changes import Change, count_changes
from prefer_web.studies.scores.progress import MIN_RATERS
from prefer_web.studies.scores.ratings import RUBRIC


def require_closed(study: Study) -> None:
    if not study.is_closed:
        raise InputError(
            _("Close the study first. Until then, arms and scores stay concealed from everyone.")
        )


def gather(study: Study) -> Records:
    require_closed(study)
    arms = {arm.pk: arm for arm in study.arms.all()}
    raters = [str(rater) for rater in study.panel.active_raters()]
    sittings, participants = _sittings(study, raters), list(study.participants.all())
    people = [
        Person(
            code=participant.code,
            arm=arms[participant.arm_id].name,
            form_order=participant.form_order,
            stratum=participant.stratum,
            position=participant.position,
            agreement=participant.agreement or [None] * len(study.statements),
            comment=participant.comment,
            sittings=sittings[participant.pk],
        )
        for participant in participants
        if participant.arm_id
    ]
    return Records(
        simulated=study.simulated,
        arms={arm.name: arm.tool for arm in arms.values()},
        phases=[phase.kind for phase in study.phases.all()],
        raters=raters,
        score_levels=len(RUBRIC),
        statements=study.statements,
        recruitment=Recruitment(
            unanswered=study.unanswered,
            declined=study.declined,
            withdrawn_before_allocation=study.withdrawn_before_allocation,
            never_started=len(participants) - len(people),
            withdrawn={arm.name: arm.withdrawn for arm in arms.values()},
        ),
        people=people,
        treatments=[
            Treatment(
                fingerprint=each.digest,
                tool=each.tool,
                at_opening=each.at_opening,
                first_seen_at=each.first_seen_at,
                agreed_at=each.agreed_at,
                details=each.parts | each.labels,
            )
            for each in study.fingerprints.all()
        ],
    )


def _sittings(study: Study, raters: list[str]) -> dict[int, dict[str, Sitting]]:
    """By participant, then phase."""
    responses, uses = _responses(study, raters), _uses(study)
    sittings: dict[int, dict[str, Sitting]] = defaultdict(dict)
    attempts = Attempt.objects.filter(phase__study=study).select_related("phase")
    for attempt in attempts.prefetch_related("reopenings").order_by("phase"):
        sittings[attempt.participant_id][attempt.phase.kind] = Sitting(
            minutes=round(attempt.minutes_taken, 1),
            timed_out=attempt.ended_at >= attempt.deadline,
            extra_minutes=attempt.extra_minutes,
            resumptions=[
                Resumption(each.ended_at, each.resumed_at, each.minutes, each.reason)
                for each in attempt.reopenings.all()
            ],
            failed_lookups=attempt.failed_lookups,
            responses=responses[attempt.pk],
            uses=uses[attempt.pk],
            scores=_test_scores(responses[attempt.pk]),
        )
    return sittings


def _responses(study: Study, raters: list[str]) -> dict[int, list[Response]]:
    """By attempt."""
    paragraphs = {each.pk: (str(each), each.marked) for each in study.paragraphs.all()}
    labels = {rater.pk: str(rater) for rater in study.panel.raters.all()}
    judged: dict[int, list[Judgement]] = defaultdict(list)
    ratings = Rating.objects.filter(answer__paragraph__study=study).values_list(
        "answer", "answer__paragraph", "rater", "score", "change_rows", "rated_at"
    )
    exported_at = study.exports.values_list("made_at", flat=True).last()
    for answer, paragraph, rater, score, rows, rated_at in ratings:
        changes = [Change.from_row(row) for row in rows]
        counts = count_changes(changes, paragraphs[paragraph][1].spans)
        after_export = exported_at is not None and exported_at < rated_at
        judged[answer].append(Judgement(labels.get(rater), score, changes, counts, after_export))
    responses = defaultdict(list)
    answers = Answer.objects.filter(paragraph__study=study)
    for answer, attempt, paragraph, text, attempted in answers.values_list(
        "pk", "attempt", "paragraph", "text", "attempted"
    ):
        label, source = paragraphs[paragraph]
        judgements = sorted(judged[answer], key=lambda judgement: judgement.rater or "~")
        scores = _answer_scores(judgements, raters) if attempted else Scores()
        responses[attempt].append(Response(label, source.text, text, attempted, judgements, scores))
    return responses


def _answer_scores(judgements: Sequence[Judgement], raters: list[str]) -> Scores | None:
    by_rater = {judgement.rater: judgement for judgement in judgements}
    if None in by_rater:
        counted = [by_rater[None]]
    elif len(raters) >= MIN_RATERS and all(rater in by_rater for rater in raters):
        counted = [by_rater[rater] for rater in raters]
    else:
        return None
    counts = {name: fmean([getattr(each.counts, name) for each in counted]) for name in MEASURES}
    return Scores(fmean([each.score for each in counted]), **counts)


def _test_scores(responses: Sequence[Response]) -> Scores | None:
    scores = [response.scores for response in responses if response.scores]
    if not scores or len(scores) < len(responses):
        return None
    counts = {name: sum(getattr(each, name) for each in scores) for name in MEASURES}
    return Scores(fmean([each.score for each in scores]), **counts)


def _uses(study: Study) -> dict[int, list[Use]]:
    """By attempt."""
    labels = {paragraph.pk: str(paragraph) for paragraph in study.paragraphs.all()}
    uses = defaultdict(list)
    rows = ToolUse.objects.filter(attempt__phase__study=study).values_list(
        "attempt",
        "attempt__started_at",
        "used_at",
        "paragraph",
        "phrase",
        "offers",
        "accepted_rank",
        "fingerprint",
    )
    for attempt, started_at, used_at, paragraph, phrase, offers, rank, fingerprint in rows:
        seconds = max(0, int((used_at - started_at).total_seconds()))
        accepted = None if rank is None else offers[rank]
        uses[attempt].append(
            Use(labels.get(paragraph), seconds, phrase, offers, accepted, fingerprint)
        )
    return uses
