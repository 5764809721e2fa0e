"""What a panel has to score, and how far each rater has come."""

from dataclasses import dataclass

from django.db.models import Count, QuerySet

from prefer_web.studies.models import Answer, Candidate, Panel, Rater, Study

MIN_RATERS = 2


def answers_to_rate(study: Study) -> QuerySet[Answer]:
    """None until the study closes: a rater who began earlier would know the phase."""
    answers = Answer.objects.filter(paragraph__study=study, attempted=True)
    return answers if study.is_closed else answers.none()


@dataclass(frozen=True)
class Progress:
    total: int
    # Every seat, with how many it has scored.
    seats: dict[Rater, int]

    @property
    def active(self) -> list[Rater]:
        return [rater for rater in self.seats if not rater.retired]

    @property
    def too_few(self) -> bool:
        return len(self.active) < MIN_RATERS

    @property
    def awaited(self) -> dict[Rater, int]:
        """Those who have not finished, with how many they have left."""
        left = {rater: self.total - self.seats[rater] for rater in self.active}
        return {rater: count for rater, count in left.items() if count > 0}

    @property
    def begun(self) -> bool:
        return any(self.seats.values())


def progress_of(panel: Panel) -> Progress:
    if hasattr(panel, "study"):
        total, scored = answers_to_rate(panel.study).count(), "ratings"
    else:
        total, scored = (
            Candidate.objects.filter(phrase__comparison__panel=panel).count(),
            "verdicts",
        )
    seats = panel.raters.select_related("user").annotate(done=Count(scored)).order_by("number")
    return Progress(total, {rater: rater.done for rater in seats})
