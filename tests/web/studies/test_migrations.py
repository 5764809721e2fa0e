"""What the release before fingerprints left in the database."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from prefer_web.operations.databases import write_snapshot
from prefer_web.studies.models import Fingerprint
from prefer_web.studies.simulation import simulate_study
from tests.support.studies import start_post_test, url

steps = import_module("prefer_web.studies.migrations.0004_mend_earlier_studies")
EDITOR = SimpleNamespace(connection=connection)


def test_times_that_cannot_be_read_are_mended(client, transactional_db, study, teacher, tmp_path):
    first, last = "0001-01-01 00:00:00", "9999-12-31 23:59:00"
    if connection.vendor == "postgresql":
        first, last = f"{first}+08", f"{last}-08"
    for kind, times in [("pre", (first, last)), ("post", (last, first))]:
        connection.cursor().execute(
            "UPDATE studies_phase SET opens_at = %s, closes_at = %s WHERE kind = %s", [*times, kind]
        )
    steps.mend_unreadable_times(apps, EDITOR)
    pre, post = study.phases.all()
    assert pre.is_open and pre.closes_at is None and post.is_over and post.opens_at is None
    client.force_login(teacher)
    assert client.get(url("overview", study)).status_code == 200
    write_snapshot(tmp_path / "backup.sqlite3")


def test_an_open_study_is_held_until_its_teacher_agrees(client, study, student, teacher):
    use = start_post_test(study, student, "prefer").tool_uses.create(phrase="big")
    simulate_study(teacher, slug="simulated", students=0)
    Fingerprint.objects.all().delete()
    steps.note_unrecorded_fingerprints(apps, EDITOR)
    use.refresh_from_db()
    assert use.fingerprint == Fingerprint.UNRECORDED and Fingerprint.objects.count() == 2
    client.force_login(teacher)
    assert "An earlier release of Prefer opened" in client.get(url("overview", study)).text
    assert study.is_held


@pytest.mark.parametrize(("username", "unblinded"), [("teacher", 1), ("", 0)])
def test_an_earlier_export_counts(study, username, unblinded):
    for kind in ("zip", "xlsx"):
        study.exports.create(username=username, kind=kind, with_names=False)
    steps.note_who_has_exported(apps, EDITOR)
    assert study.panel.unblinded.count() == unblinded
