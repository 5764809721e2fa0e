"""A class with the paper's study, and quick ways through its stages."""

import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from prefer_web.accounts.models import Role
from prefer_web.library.access import library_store
from prefer_web.studies import designs
from prefer_web.studies.dataset import gather
from prefer_web.studies.export.tables import tables
from prefer_web.studies.models import Attempt, Reopening
from prefer_web.studies.participation import attempts, consent
from prefer_web.studies.scores import panels, ratings
from prefer_web.studies.scores.changes import Change, propose_changes
from prefer_web.studies.treatment.pins import unpin
from tests.support.people import make_user
from tests.support.sample_library import build_sample_library


@pytest.fixture
def draft(classroom):
    if "sample" not in library_store().manifest().sources:
        build_sample_library(library_store())
    return designs.create_study(classroom, "Paraphrasing", as_in_paper=True)


@pytest.fixture
def study(draft, _phrases_process):
    """Open, with both tests open. A worker gives it its fingerprints."""
    designs.open_study(draft)
    draft.phases.update(opens_at=timezone.now())
    yield draft
    unpin(draft)


def url(name, study, *args):
    return reverse(f"studies:{name}", args=[study.slug, *args])


def start(study, student, kind="pre"):
    consent.decide(study, student, agrees=True)
    return attempts.start_attempt(study, student, kind)


def sit(study, student, kind="pre", texts=None):
    """Take a whole test. By default, two words are added to its first paragraph."""
    attempt = start(study, student, kind)
    if texts is None:
        texts = {1: f"Indeed, {attempt.answers.first().text} Truly."}
    attempts.save_drafts(attempt, texts, revision=0, window="w", sequence=1)
    attempts.finish_attempt(attempt)
    return attempt


def start_post_test(study, student, tool):
    sit(study, student)
    study.participants.filter(student=student).update(arm=study.arms.get(tool=tool))
    return start(study, student, "post")


def pass_time(**duration):
    for model, fields in [
        (Attempt, ["started_at", "deadline"]),
        (Reopening, ["old_deadline", "ended_at", "made_at", "resumed_at"]),
    ]:
        model.objects.update(**{field: F(field) - timedelta(**duration) for field in fields})


def seconds_left():
    return Attempt.objects.latest("pk").seconds_left


def exported(study):
    """Each table's rows, by column."""
    return {
        table.name: [dict(zip(table.columns, row, strict=True)) for row in table.rows]
        for table in tables(gather(study), None)
    }


def add_raters(panel, count=2):
    users = [
        make_user(f"rater-{panel.pk}-{panel.raters.count() + n}", Role.RATER) for n in range(count)
    ]
    return [panels.seat(panel, user) for user in users]


def rate(answer, rater, score, *verdicts):
    """Keep as many of the proposed changes as there are verdicts. No rater is the teacher."""
    source = answer.paragraph.marked
    proposed = propose_changes(source.text, answer.text, source.spans)
    changes = [Change(c.source, c.answer, v) for c, v in zip(proposed, verdicts, strict=False)]
    ratings.rate(answer, rater or answer.paragraph.study.classroom.teacher, score, changes)


def queries_of(client, path):
    with CaptureQueriesContext(connection) as queries:
        assert client.get(path).status_code == 200
    return len(queries)


def together(action, arguments):
    """Run `action` for all the arguments at the same moment, each on its own connection."""
    barrier = threading.Barrier(len(arguments))

    def run(argument):
        barrier.wait()
        try:
            return action(argument)
        finally:
            connection.close()

    with ThreadPoolExecutor(len(arguments)) as pool:
        return list(pool.map(run, arguments))
