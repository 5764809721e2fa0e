import logging
from dataclasses import asdict
from datetime import timedelta

from django.utils import timezone

from paraphrase_engine.inference.loader import Stage, Status
from paraphrase_engine.library.builds.request import Request
from prefer_web.core.logs import WithoutEssayText
from prefer_web.library.models import Job
from prefer_web.operations.models import TaskFailure, Worker


def test_status_lists_live_workers_models_and_failures(client, admin):
    now = timezone.now()
    loaders = [
        {"models": ["some/model"], **asdict(Status(Stage.DOWNLOADING, "some/model", 41))},
        {"models": ["old/model"], **asdict(Status(Stage.FAILED, "The hub did not answer."))},
    ]
    Worker.objects.create(name="here", queue="phrases", seen_at=now, loaders=loaders)
    Worker.objects.create(name="departed", queue="library", seen_at=now - timedelta(minutes=1))
    TaskFailure.objects.create(task="suggest", error="KeyError")
    Job.objects.create(request=asdict(Request("corpus")), state="failed", error="Cut off")
    client.force_login(admin)
    page = client.get("/status/").text
    for shown in (
        "here",
        "some/model",
        "Downloading 41%",
        "hub did not answer",
        "KeyError",
        "Cut off",
    ):
        assert shown in page
    assert "departed" not in page
    assert page.count("No worker") == 2


def test_the_log_keeps_a_faults_place_and_type_but_not_its_words(caplog):
    caplog.handler.setFormatter(WithoutEssayText())
    words = "my private words"
    for error in (KeyError(words), OSError("No space left")):
        try:
            raise error
        except Exception:
            logging.getLogger("django.request").exception("Internal Server Error")
            context = {"name": "suggest", "exc": repr(error)}
            logging.getLogger("celery.app.trace").exception("Task %(name)s: %(exc)s", context)
    assert words not in caplog.text
    for kept in ("KeyError", "Task suggest failed", "test_status.py", "OSError: No space left"):
        assert kept in caplog.text
