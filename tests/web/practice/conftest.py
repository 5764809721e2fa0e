import json
from dataclasses import dataclass

import pytest
from django.test import Client

from paraphrase_engine.library.store import Store
from tests.support.sample_library import build_sample_library


@pytest.fixture(scope="session")
def _library_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("library")
    build_sample_library(Store(folder))
    return folder


@pytest.fixture
def in_process(_library_folder, settings, monkeypatch):
    """The worker's task runs here, through JSON, without models."""
    settings.LIBRARY_DIR = _library_folder
    monkeypatch.setattr("prefer_web.practice.cards._SEARCH_SECONDS", 3600)
    monkeypatch.setattr("prefer_web.library.correctors.loaded_models", lambda: None)
    monkeypatch.setattr(
        "prefer_web.practice.exercises.ask",
        lambda task, *args: json.loads(json.dumps(task(*json.loads(json.dumps(args))))),
    )


@dataclass
class Learner:
    client: Client

    def start(self):
        return self.client.post("/practice/start/", follow=True)

    def answer(self, card, typed):
        """Returns the page that marks it."""
        shown = card.context
        url = f"/practice/review/{shown['kind']}/{shown['entry'].pk}/"
        return self.client.post(url, shown["form"].initial | {"answer": typed}, follow=True)

    def next(self):
        return self.client.get("/practice/review/")


@pytest.fixture
def learner(student, in_process):
    client = Client()
    client.force_login(student)
    return Learner(client)
