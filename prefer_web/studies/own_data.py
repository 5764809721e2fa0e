"""One person's part in studies, for their data download and the deletion of their account."""

from collections.abc import Iterable

from django.db.models import F

from prefer_web.accounts.models import User
from prefer_web.studies.models import (
    Answer,
    Attempt,
    Dose,
    ExtraTime,
    Panel,
    Rating,
    Reopening,
    Study,
    Tally,
    ToolUse,
    Verdict,
)
from prefer_web.studies.participation.consent import withdraw


def tables(user: User) -> dict[str, Iterable[object]]:
    """Arms and scores are left out until a study closes, to keep the draw concealed."""
    where = {"study": F("attempt__phase__study__title"), "test": F("attempt__phase__kind")}
    return {
        "study_consents": user.consents.values(
            "study__title", "study__consent_text", "decision", "decided_at"
        ),
        "study_extra_time": ExtraTime.objects.filter(student=user).values(
            "study__title", "minutes"
        ),
        "study_questionnaires": user.participations.values(
            "study__title",
            "code",
            "study__questions",
            "agreement",
            "comment",
            "study__background_questions",
            "background",
        ),
        "study_arms": user.participations.filter(study__state=Study.State.CLOSED).values(
            "study__title", "arm__name", "form_order"
        ),
        "study_tests": Attempt.objects.filter(participant__student=user).values(
            "phase__study__title", "phase__kind", "started_at", "finished_at"
        ),
        "study_reopenings": Reopening.objects.filter(attempt__participant__student=user).values(
            "ended_at", "resumed_at", "minutes", "reason", **where
        ),
        "study_answers": Answer.objects.filter(attempt__participant__student=user).values(
            "paragraph__number", "text", "accepted", **where
        ),
        "study_lookups": ToolUse.objects.filter(attempt__participant__student=user).values(
            "extra", "phrase", "offers", "accepted_rank", "used_at", **where
        ),
        "study_doses": Dose.objects.filter(participant__student=user).values(
            "participant__study__title", "day", "kind", "count"
        ),
        "study_dose_tallies": Tally.objects.filter(participant__student=user).values(
            "participant__study__title", "essay_id", "counted", "undone"
        ),
        "study_scores": Rating.objects.filter(answer__attempt__participant__student=user).values(
            "answer__text", "score"
        ),
        "exports_downloaded": Panel.objects.filter(unblinded=user).values(
            "study__title", "comparison__title"
        ),
        "ratings_given": Rating.objects.filter(rater__user=user).values(
            "answer__token", "score", "rated_at"
        ),
        "phrase_scores_given": Verdict.objects.filter(rater__user=user).values(
            "candidate__phrase__text", "candidate__text", "score"
        ),
    }


def leave_all_studies(user: User) -> None:
    for study in Study.objects.filter(participants__student=user):
        withdraw(study, user)
