"""The paper's Table 1 for one comparison of ranking methods."""

from dataclasses import astuple, dataclass

from paraphrase_engine.spreadsheets import Value, write_xlsx
from prefer_web.studies.analysis.agreement import PairAgreement, pair_agreements
from prefer_web.studies.analysis.rankings import RankingQuality, ranking_quality
from prefer_web.studies.comparisons.candidates import CORRECT, TOP
from prefer_web.studies.models import Candidate, Comparison, ComparisonPhrase
from prefer_web.studies.models.design import METHODS
from prefer_web.studies.scores.progress import MIN_RATERS


@dataclass(frozen=True)
class TableOne:
    scored: int
    waiting: int
    # No method had a suggestion for these. The paper left such phrases out too.
    unanswered: list[str]
    methods: dict[str, RankingQuality]
    agreement: tuple[PairAgreement, ...]


def _phrases(comparison: Comparison) -> list[ComparisonPhrase]:
    return list(comparison.phrases.prefetch_related("candidates__verdicts"))


def _scores(candidate: Candidate) -> dict[int, int]:
    return {verdict.rater_id: verdict.score for verdict in candidate.verdicts.all()}


def table_one(comparison: Comparison) -> TableOne:
    """A phrase counts once every rater has scored it; correct means that all of them gave 2."""
    raters, phrases = comparison.panel.active_raters(), _phrases(comparison)
    answered = [list(phrase.candidates.all()) for phrase in phrases if phrase.candidates.all()]
    scored = [
        [(c.ranks, [_scores(c)[rater.pk] for rater in raters]) for c in candidates]
        for candidates in answered
        if len(raters) >= MIN_RATERS
        and all(rater.pk in _scores(c) for c in candidates for rater in raters)
    ]

    def verdicts(method: str, phrase: list[tuple[dict[str, int], list[int]]]) -> list[bool]:
        ranked = sorted((ranks[method], given) for ranks, given in phrase if method in ranks)
        return [min(given) == CORRECT for _rank, given in ranked]

    return TableOne(
        scored=len(scored),
        waiting=len(answered) - len(scored),
        unanswered=[str(phrase) for phrase in phrases if not phrase.candidates.all()],
        methods={
            str(label): ranking_quality([verdicts(method, phrase) for phrase in scored], top=TOP)
            for method, label in METHODS
            if method in comparison.methods
        },
        agreement=pair_agreements(
            [given for phrase in scored for _ranks, given in phrase],
            list(map(str, raters)),
            levels=CORRECT + 1,
            weights=None,
        ),
    )


def workbook(comparison: Comparison) -> bytes:
    table, raters = table_one(comparison), list(comparison.panel.raters.all())
    measures = ["coverage", "precision", "mrr"]
    summary: list[list[Value]] = [["method", "phrases", "returned", "correct"]]
    summary[0] += [measure + part for measure in measures for part in ("", "_low", "_high")]
    for method, quality in table.methods.items():
        summary.append([method, table.scored, quality.returned, quality.correct])
        for estimate in (getattr(quality, measure) for measure in measures):
            summary[-1] += astuple(estimate) if estimate else [None] * 3
    agreement: list[list[Value]] = [["first", "second", "n", "exact", "kappa", "low", "high"]]
    for pair in table.agreement:
        kappa = astuple(pair.kappa) if pair.kappa else ()
        agreement.append([pair.first, pair.second, pair.n, pair.exact, *kappa])
    scores: list[list[Value]] = [["phrase", "context", "suggestion"]]
    scores[0] += [f"rank_{method}" for method in comparison.methods]
    scores[0] += [f"{rater}_removed" if rater.retired else str(rater) for rater in raters]
    for phrase in _phrases(comparison):
        for candidate in phrase.candidates.all():
            ranks = map(candidate.ranks.get, comparison.methods)
            given = [_scores(candidate).get(rater.pk) for rater in raters]
            scores.append([str(phrase), phrase.text, candidate.text, *ranks, *given])
    used = [*comparison.pins["versions"].items(), *comparison.pins["models"].items()]
    return write_xlsx(
        {
            "Table 1": summary,
            "Agreement": agreement,
            "Scores": scores,
            "No suggestions": [["phrase"], *([phrase] for phrase in table.unanswered)],
            "Library": [["source or model", "version"], *used],
        }
    )
