"""From the database to the records that results and exports are made of."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta
from statistics import fmean

from django.db.models import F
from django.utils.translation import gettext as _

from paraphrase_engine.coach.runs import copying
from paraphrase_engine.errors import InputError
from prefer_web.studies.analysis.records import (
    MEASURES,
    ArmDesign,
    Judgement,
    Person,
    Records,
    Recruitment,
    Response,
    Resumption,
    Scores,
    Sitting,
    ToolState,
    Use,
)
from prefer_web.studies.background import questions_of
from prefer_web.studies.models import Answer, Attempt, Dose, Rating, Study, ToolUse
from prefer_web.studies.scores.changes import Change, count_changes
from prefer_web.studies.scores.progress import MIN_RATERS


def require_closed(study: Study) -> None:
    if not study.is_closed:
        raise InputError(
            _("Close the study first. Until then, arms and scores stay concealed from everyone.")
        )


def gather(study: Study, *, with_background: bool = True) -> Records:
    require_closed(study)
    period, classes = study.treatment_period, class_names(study)
    questions = {each.column: each.text for each in questions_of(study) if with_background}
    doses, days = _doses(study), _period_days(study)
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
            classroom=classes.get(participant.study_class_id, ""),
            background=(participant.background or {}) if with_background else {},
            period_days=days.get(participant.pk, 0) if period else None,
            doses=doses[participant.pk],
            sittings=sittings[participant.pk],
        )
        for participant in participants
        if participant.arm_id
    ]
    return Records(
        simulated=study.simulated,
        arms={a.name: ArmDesign(a.tool, a.ranking_method, a.extras) for a in arms.values()},
        aided_post_test=study.aided_post_test,
        dose_kinds={kind.value: str(kind.label) for kind in Dose.Kind} if period else {},
        library_changed=bool(period and period.library_changed_at),
        strata_fitted=study.strata_fitted,
        questions=questions,
        phases=[phase.kind for phase in study.phases.all()],
        raters=raters,
        score_levels=len(study.score_levels),
        statements=study.statements,
        recruitment=Recruitment(
            unanswered=study.unanswered,
            declined=study.declined,
            withdrawn_before_allocation=study.withdrawn_before_allocation,
            never_started=len(participants) - len(people),
            withdrawn={arm.name: arm.withdrawn for arm in arms.values()},
        ),
        people=people,
        tool_states=[
            ToolState(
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


def class_names(study: Study) -> dict[int | None, str]:
    """Two classes may have one name, and must still be told apart."""
    classes = list(study.classes.select_related("classroom"))
    alike = len(set(map(str, classes))) < len(classes)
    return {each.pk: f"{each} ({n})" if alike else str(each) for n, each in enumerate(classes, 1)}


def _doses(study: Study) -> dict[int, dict[tuple[int, str], int]]:
    doses: dict[int, dict[tuple[int, str], int]] = defaultdict(dict)
    rows = Dose.objects.filter(participant__study=study)
    for participant, day, kind, count in rows.values_list("participant", "day", "kind", "count"):
        doses[participant][day, kind] = count
    return doses


def _period_days(study: Study) -> dict[int, float]:
    """By participant: the part of the period that lay between their pre-test and their next."""
    period = study.treatment_period
    if not (period and period.starts_at and period.ends_at):
        return {}
    starts: dict[int, datetime] = {}
    ends: dict[int, list[datetime]] = defaultdict(list)
    for attempt in Attempt.objects.filter(phase__study=study).select_related("phase"):
        if attempt.phase.kind == "pre":
            starts[attempt.participant_id] = max(period.starts_at, attempt.ended_at)
        else:
            ends[attempt.participant_id].append(attempt.started_at)
    spans = {each: min([period.ends_at, *ends[each]]) - start for each, start in starts.items()}
    return {each: round(max(0, span / timedelta(days=1)), 2) for each, span in spans.items()}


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
            copied=_copied_share(responses[attempt.pk]),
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
        verdicts = {
            (each.score, each.counts.correct) for each in judgements if each.rater in raters
        }
        settled = any(each.rater is None for each in judgements)
        disputed = scores is not None and len(verdicts) > 1 and not settled
        responses[attempt].append(
            Response(label, source.text, text, attempted, judgements, scores, disputed)
        )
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


def _copied_share(responses: Sequence[Response]) -> float | None:
    found = [copying(response.source, response.text) for response in responses]
    words = sum(each.words for each in found)
    return round(sum(each.copied_words for each in found) / words, 4) if words else None


def _uses(study: Study) -> dict[int, list[Use]]:
    """By attempt."""
    labels = {paragraph.pk: str(paragraph) for paragraph in study.paragraphs.all()}
    # One question to an extra tool can end in several accepted offers, so the answers know best.
    taken: dict[tuple[int, int], set[int]] = defaultdict(set)
    answers = Answer.objects.filter(paragraph__study=study, attempt__phase__kind="post")
    for attempt, accepted in answers.values_list("attempt", "accepted"):
        for entry in accepted:
            taken[attempt, entry["source"]].add(entry["rank"])
    uses = defaultdict(list)
    for use in ToolUse.objects.filter(attempt__phase__study=study).annotate(
        started_at=F("attempt__started_at"), tool=F("attempt__participant__arm__tool")
    ):
        ranks = taken[use.attempt_id, use.pk] if use.extra else {use.accepted_rank}
        uses[use.attempt_id].append(
            Use(
                tool=use.extra or use.tool,
                paragraph=labels.get(use.paragraph_id or 0),
                seconds_in=max(0, int((use.used_at - use.started_at).total_seconds())),
                phrase=use.phrase,
                offers=use.offers,
                accepted=[offer for rank, offer in enumerate(use.offers) if rank in ranks],
                fingerprint=use.fingerprint,
            )
        )
    return uses
