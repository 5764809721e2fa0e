"""What studies put on a person's home page."""

from collections.abc import Iterator

from django.db.models import Count, Exists, OuterRef
from django.urls import reverse
from django.utils.translation import gettext as _

from prefer_web.accounts.models import Role, User
from prefer_web.studies.models import Answer, Fingerprint, Participant, Rating, Study
from prefer_web.studies.participation.attempts import questionnaire_due, start_refusal
from prefer_web.writing.home import Heading, Item


def items(user: User) -> Iterator[Item]:
    undecided = Study.objects.offered_to(user).exclude(consents__student=user)
    for study in undecided:
        yield Item(Heading.CONSENT, study.title, _page(study), _("A study. You can say no."))
    own = user.participations.filter(study__state=Study.State.OPEN)
    treated = set(own.in_treatment().values_list("pk", flat=True))
    for each in own.select_related("study__period").prefetch_related(
        "study__phases", "attempts__phase"
    ):
        if detail := _due(each, treated=each.pk in treated):
            yield Item(Heading.RUNNING, each.study.title, _page(each.study), detail)
    if user.role != Role.STUDENT:
        yield from _for_staff(user)


def _page(study: Study) -> str:
    return reverse("studies:take_part", args=[study.slug])


def _due(participant: Participant, *, treated: bool) -> str:
    study, attempts = (
        participant.study,
        {each.phase.kind: each for each in participant.attempts.all()},
    )
    for phase in study.phases.all():
        if attempt := attempts.get(phase.kind):
            if attempt.is_running:
                return _("%s: your clock is running.") % phase
        elif not start_refusal(study, phase, attempts):
            return _("%s: open now.") % phase
    if questionnaire_due(participant, attempts):
        return _("A few short questions are left.")
    return _("The study decides your help until your post-test.") if treated else ""


def _for_staff(user: User) -> Iterator[Item]:
    changed = Fingerprint.objects.filter(study=OuterRef("pk"), agreed_at=None)
    for study in Study.objects.taught_by(user).filter(Exists(changed), state=Study.State.OPEN):
        detail = _("Its help has changed, so no test can start.")
        yield Item(Heading.ATTENTION, study.title, study.get_absolute_url(), detail)
    seats = user.seats.filter(retired=False, final=False).exclude(panel__unblinded=user)
    scored = Rating.objects.filter(answer=OuterRef("pk"), rater__user=user)
    waiting = Answer.objects.filter(
        ~Exists(scored),
        attempted=True,
        paragraph__study__state=Study.State.CLOSED,
        paragraph__study__panel__in=seats.values("panel"),
    )
    by_study = waiting.values_list("paragraph__study__slug", "paragraph__study__title")
    for slug, title, left in by_study.annotate(Count("pk")).order_by("paragraph__study__slug"):
        detail = _("Answers left to rate: %d") % left
        yield Item(Heading.TO_MARK, title, reverse("studies:rate", args=[slug]), detail)
