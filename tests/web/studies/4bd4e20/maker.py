"""Made the files beside it, from simulated students. It runs only in a checkout of 4bd4e20:

PREFER_DATA_DIR=EMPTY_FOLDER python manage.py migrate
PREFER_DATA_DIR=EMPTY_FOLDER OUT=FOLDER python manage.py shell < maker.py
"""

import io
import lzma
import os
import sqlite3
import zipfile
from pathlib import Path

from django.conf import settings

from prefer_web.accounts.models import Role, User
from prefer_web.studies import designs
from prefer_web.studies.export.files import export
from prefer_web.studies.models import Attempt
from prefer_web.studies.simulation import simulate_study

create = designs.create_study
designs.create_study = lambda *a, **k: create(*a, **k).phases.create(kind="delayed").study
teacher = User.objects.create(username="teacher", role=Role.TEACHER)
study = simulate_study(teacher, slug="earlier", students=12)
study.stratified = True
study.save()
study.participants.filter(position__lt=6).update(stratum="morning")
study.participants.filter(position__gte=6).update(stratum="evening")
Attempt.objects.filter(participant__code="SIM-001", phase__kind="post").delete()
answer = study.paragraphs.first().answers.filter(attempted=True).first()
answer.ratings.create(rater=None, score=0)

out = Path(os.environ["OUT"])
database = sqlite3.connect(settings.DATABASES["default"]["NAME"])
(out / "database.sql.xz").write_bytes(lzma.compress("\n".join(database.iterdump()).encode()))
whole = zipfile.ZipFile(io.BytesIO(export(study, "zip", username="", with_names=False)))
with zipfile.ZipFile(out / "export.zip", "w", zipfile.ZIP_LZMA) as kept:
    for name in whole.namelist():
        if name.endswith((".csv", ".json")):
            kept.writestr(name, whole.read(name))
