"""Made the files beside it, from simulated people. It runs only in a checkout of 4bd4e20:

    OUT=FOLDER scripts/test tests/maker.py

postgres.sql.gz is `pg_dump --no-owner --inserts` after that release restored backup.zip.
"""

import os
import shutil
from pathlib import Path

from django.apps import apps
from django.core.management import call_command
from django.test import Client
from prefer_web.accounts.hand_ins import hand_in

from prefer_web.accounts.models import Guess
from prefer_web.library.access import library_store
from prefer_web.operations.databases import copy_sqlite
from prefer_web.studies.models import Candidate, Study, Verdict
from tests.support.library import add_source


def test_make(school, settings, tmp_path):
    student, teacher = school.people["student"], school.people["teacher"]
    student.name = "Åsa 陳 O'Neil"
    student.save()
    member = student.memberships.get()
    essay = student.essays.create(title="Pets", text="  A large dog. 👍🏿 The cat sleeps.\n")
    offer = {"text": "large", "start": 2, "end": 5, "replacement": "large", "doubtful": False}
    asked = {"phrase": "big", "key": "big", "sentence": "A big dog.", "offers": [offer]}
    student.lookups.create(essay=essay, found=True, accepted_rank=0, **asked)
    versions = [{"text": "The cat sleeps.", "pieces": []}]
    student.rewrites.create(
        essay=essay, sentence="The cat is asleep.", state="done", versions=versions, applied_rank=0
    )
    hand_in(member, essay)
    deleted = student.essays.create(title="Deleted", text="Only the copy is left.")
    hand_in(member, deleted)
    deleted.delete()
    Guess.objects.create(key="0" * 64)
    Study.objects.get(state="open").extra_times.create(student=student, minutes=5)
    candidate = Candidate.objects.first()
    Verdict.objects.create(
        candidate=candidate, rater=candidate.phrase.comparison.panel.raters.get(), score=2
    )
    client = Client()
    client.force_login(teacher)
    assert client.post(school.path("studies:zip")).status_code == 200
    add_source(library_store(), "ours", paraphrases={"big": {"vast": 1.0}}, enable=False)
    library_store().block(["enormous"])
    ours = [m for m in apps.get_models() if m.__module__.startswith("prefer_web.")]
    assert {m.__name__ for m in ours if not m.objects.exists()} == {"Worker", "TaskFailure"}

    out = Path(os.environ["OUT"])
    call_command("backup", out / "backup.zip")
    copy_sqlite(settings.DATABASES["default"]["NAME"], tmp_path / "prefer.sqlite3")
    shutil.copy(settings.DATA_DIR / "secret_key", tmp_path)
    shutil.copytree(settings.LIBRARY_DIR, tmp_path / "library")
    shutil.make_archive(str(out / "data"), "zip", tmp_path)
