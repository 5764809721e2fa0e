"""A finished study of simulated students. Its effects are made up, and prove nothing."""

import random
import re
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from paraphrase_engine.english.spans import Span
from prefer_web.accounts.models import Role, User
from prefer_web.accounts.passwords import create_accounts
from prefer_web.classes.models import Classroom, Membership
from prefer_web.studies import designs
from prefer_web.studies.models import (
    Answer,
    Attempt,
    Consent,
    Paragraph,
    Participant,
    Phase,
    Rater,
    Rating,
    Study,
    Tool,
    ToolUse,
)
from prefer_web.studies.randomisation import allocation
from prefer_web.studies.scores import panels
from prefer_web.studies.scores.changes import Change

# What each tool adds to the chance of trying a phrase, and of getting it right.
TOOL_EFFECTS = {Tool.PREFER: (0.22, 0.1), Tool.LINK: (-0.04, 0.03), Tool.THESAURUS: (0.1, -0.06)}
STATEMENTS = "The help was easy to use.\nI would use this help for my own writing."


@transaction.atomic
def simulate_study(teacher: User, *, slug: str, students: int, seed: int = 0) -> Study:
    classroom = Classroom.objects.create(
        teacher=teacher, name="Demo class (simulated)", first_language="zh-hant", joinable=False
    )
    study = designs.create_study(classroom, "Demo study (simulated data)", as_in_paper=True)
    now = timezone.now()
    study.slug, study.seed, study.questions = slug, f"simulated-{seed}", STATEMENTS
    study.simulated, study.allocated, study.state = True, {"": students}, Study.State.CLOSED
    study.opened_at, study.closed_at = now - timedelta(days=15), now
    study.save()
    for index, phase in enumerate(study.phases.all()):
        phase.opens_at = now - timedelta(days=14 - 5 * index)
        phase.closes_at = phase.opens_at + timedelta(hours=1)
        phase.save()
    raters = [
        User(
            username=f"{slug}-rater-{n}",
            name=f"Simulated rater {n}",
            role=Role.RATER,
            created_by=teacher,
        )
        for n in (1, 2)
    ]
    users = [
        User(username=f"{slug}-student-{n}", name=f"Simulated student {n:02}", created_by=teacher)
        for n in range(1, students + 1)
    ]
    create_accounts([*raters, *users])
    Membership.objects.bulk_create(Membership(classroom=classroom, student=user) for user in users)
    Consent.objects.bulk_create(
        Consent(study=study, student=user, decision=Consent.Decision.AGREED) for user in users
    )
    simulation = _Simulation(study, [panels.seat(study.panel, user) for user in raters], seed)
    for position, user in enumerate(users):
        simulation.take_part(user, position)
    simulation.save()
    return study


class _Simulation:
    def __init__(self, study: Study, raters: list[Rater], seed: int) -> None:
        self.study, self.raters, self.random = study, raters, random.Random(seed)
        self.arms, self.phases = list(study.arms.all()), list(study.phases.all())
        self.study_class = study.classes.get()
        self.paragraphs = list(study.paragraphs.all())
        self.wordings = designs.paper_fixture()["simulated"]
        self.known = re.compile(rf"\b({'|'.join(self.wordings)})\b", re.IGNORECASE)
        self.rows: list[Participant | Attempt | Answer | Rating | ToolUse] = []

    def save(self) -> None:
        for model in (Participant, Attempt, Answer, Rating, ToolUse):
            model.objects.bulk_create((row for row in self.rows if type(row) is model), 500)  # type: ignore[misc]

    def take_part(self, student: User, position: int) -> None:
        drawn = allocation(seed=self.study.seed, stratum="", position=position, arms=len(self.arms))
        arm = self.arms[drawn.arm]
        participant = Participant(
            study=self.study,
            student=student,
            code=f"SIM-{position + 1:03}",
            arm=arm,
            form_order=drawn.form_order,
            study_class=self.study_class,
            position=position,
            agreement=[self.random.randint(2, 5) for _statement in self.study.statements],
        )
        self.rows.append(participant)
        ability = self.random.gauss(0, 0.1)
        level = ("A2", "B1", "B2")[(ability > -0.08) + (ability > 0.08)]
        participant.background = {"first_language": "zh-hant", "proficiency": level}
        for phase in self.phases:
            self._sit(participant, phase, ability + self.random.gauss(0, 0.03))

    def _sit(self, participant: Participant, phase: Phase, ability: float) -> None:
        start = phase.opens_at or timezone.now()
        attempt = Attempt(
            participant=participant,
            phase=phase,
            started_at=start,
            deadline=start + timedelta(minutes=phase.minutes),
            finished_at=start + timedelta(minutes=min(phase.minutes, self.random.uniform(17, 32))),
        )
        self.rows.append(attempt)
        bolder, better = TOOL_EFFECTS.get(Tool(attempt.tool), (0, 0))
        for paragraph in self.paragraphs:
            if paragraph.form == participant.form_in(phase):
                self._answer(attempt, paragraph, 0.5 + ability + bolder, 0.68 + ability + better)

    def _answer(
        self, attempt: Attempt, paragraph: Paragraph, tries: float, succeeds: float
    ) -> None:
        text, end, changes = "", 0, []
        for target in (Span(*match.span()) for match in self.known.finditer(paragraph.text)):
            if self.random.random() < tries:
                original, right = target.of(paragraph.text), self.random.random() < succeeds
                options = self.wordings[original.lower()]
                words = self.random.choice(options["right" if right else "wrong"])
                self._look_up(
                    attempt, paragraph, original, [*options["right"], *options["wrong"]], words
                )
                text += paragraph.text[end : target.start]
                changes.append(Change(target, Span(len(text), len(text) + len(words)), right))
                text += words.capitalize() if original[0].isupper() else words
                end = target.end
        text += paragraph.text[end:]
        answer = Answer(attempt=attempt, paragraph=paragraph, text=text, attempted=bool(changes))
        self.rows.append(answer)
        for rater in self.raters if changes else []:
            self._rate(answer, rater, changes)

    def _look_up(
        self, attempt: Attempt, paragraph: Paragraph, phrase: str, offers: list[str], chosen: str
    ) -> None:
        if attempt.tool == Tool.NONE or self.random.random() < 0.4:
            return
        moment = attempt.started_at + timedelta(minutes=2 * paragraph.number)
        use = ToolUse(attempt=attempt, used_at=moment)
        if attempt.tool != Tool.LINK:
            use.phrase, use.offers = phrase, offers
        if attempt.tool == Tool.PREFER:
            use.paragraph, use.accepted_rank = paragraph, offers.index(chosen)
        self.rows.append(use)

    def _rate(self, answer: Answer, rater: Rater, changes: list[Change]) -> None:
        seen = [
            Change(c.source, c.answer, c.correct != (self.random.random() < 0.05)) for c in changes
        ]
        share = sum(bool(change.correct) for change in seen) / len(answer.paragraph.target_offsets)
        score = min(4, max(0, round(0.6 + 2.9 * share + self.random.gauss(0, 0.3))))
        rows = [change.as_row() for change in seen]
        self.rows.append(Rating(answer=answer, rater=rater, score=score, change_rows=rows))
