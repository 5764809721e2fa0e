import os
import time

import pytest
from celery import Celery

from prefer_web.runtime.broker import ResultFiles


@pytest.mark.parametrize("zone", ["Asia/Taipei", "UTC", "America/Los_Angeles"])
def test_only_old_answers_are_cleaned_up_in_any_zone(zone, settings, tmp_path):
    settings.BROKER_DIR = tmp_path
    app = Celery(set_as_current=False)
    app.conf.update(timezone=zone, result_expires=120)
    results = ResultFiles(app=app)
    for name, age in [("awaited", 5), ("forgotten", 130)]:
        results.store_result(name, "words", "SUCCESS")
        os.utime(tmp_path / "results" / f"celery-task-meta-{name}", (time.time() - age,) * 2)
    results.cleanup()
    assert [path.name for path in tmp_path.glob("results/*")] == ["celery-task-meta-awaited"]
