"""Blind rating of answers, and the settling of disagreements."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from paraphrase_engine.errors import InputError
from prefer_web.accounts.models import User
from prefer_web.studies.models import Answer, Rater, Rating, Study
from prefer_web.studies.randomisation import shuffled
from prefer_web.studies.scores.blindness import check_may_score
from prefer_web.studies.scores.changes import Change
from prefer_web.studies.scores.progress import MIN_RATERS, answers_to_rate


@dataclass(frozen=True)
class Disagreement:
    token: UUID
    scores: list[int]
    correct: list[int]
    settled: int | None

    @property
    def size(self) -> tuple[int, int]:
        return max(self.scores) - min(self.scores), max(self.correct) - min(self.correct)


def waiting_for(study: Study, rater: Rater) -> list[UUID]:
    """In this rater's own random order."""
    tokens = answers_to_rate(study).exclude(ratings__rater=rater).values_list("token", flat=True)
    return shuffled(tokens, study.panel.seed, rater.number)


@transaction.atomic
def rate(answer: Answer, judge: Rater | User, score: int, changes: Sequence[Change]) -> None:
    """A teacher's is the adjudication, after which the raters' own scores are fixed."""
    rater, user = (judge, judge.user) if isinstance(judge, Rater) else (None, judge)
    if user:
        check_may_score(answer.paragraph.study.panel, user, settles=rater is None)
    if not Answer.objects.select_for_update(no_key=True).filter(pk=answer.pk):
        raise InputError(_("This answer has been withdrawn."))
    earlier = list(answer.ratings.values_list("rater", flat=True))
    if rater and rater.pk in earlier and None in earlier:
        raise InputError(_("This answer has been settled, so your score can no longer change."))
    judgement = {"score": score, "change_rows": [change.as_row() for change in changes]}
    answer.ratings.update_or_create(rater=rater, defaults=judgement)


def disagreements(study: Study) -> list[Disagreement]:
    """Fully rated answers whose scores or counts of correct changes differ, the widest first."""
    raters = [rater.pk for rater in study.panel.active_raters()]
    by_answer: dict[UUID, dict[int | None, tuple[int, int]]] = defaultdict(dict)
    ratings = Rating.objects.filter(answer__paragraph__study=study)
    for token, rater, score, rows in ratings.values_list(
        "answer__token", "rater", "score", "change_rows"
    ):
        by_answer[token][rater] = score, sum(bool(Change.from_row(row).correct) for row in rows)
    found = []
    for token in shuffled(by_answer, study.panel.seed):
        given = by_answer[token]
        if len(raters) >= MIN_RATERS and all(rater in given for rater in raters):
            scores, correct = map(list, zip(*(given[rater] for rater in raters), strict=True))
            found.append(
                Disagreement(token, scores, correct, given[None][0] if None in given else None)
            )
    differing = [each for each in found if any(each.size) or each.settled is not None]
    return sorted(differing, key=lambda each: (each.settled is None, each.size), reverse=True)
