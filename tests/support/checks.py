"""Checks with the tiny models: in real workers, or a turn at a time in the test's own process."""

import json
import os
import signal
import time
from collections import deque
from datetime import timedelta

import pytest
from django.urls import reverse

from prefer_web.checks import lanes
from prefer_web.checks.models import Pass
from prefer_web.runtime.workers import ask
from prefer_web.writing.tasks import suggest
from tests.support.workers import running_worker


@pytest.fixture(scope="module")
def quick_worker(_phrases_process, tiny_phrase_models, tiny_phrase_weights, tiny_quick_weights):
    """Stands in for the shared phrases worker, which has no models."""
    environment = {
        f"PREFER_PHRASE_{k.upper()}_MODEL": str(v) for k, v in tiny_phrase_models.items()
    }
    environment["PREFER_PHRASE_WEIGHTS"] = str(tiny_phrase_weights)
    environment["PREFER_CORRECTION_WEIGHTS"] = str(tiny_quick_weights)
    os.kill(_phrases_process.pid, signal.SIGSTOP)
    try:
        with running_worker("phrases", **environment) as worker:
            for _ in range(150):
                # Also lets the stopped worker's last request to Redis run out.
                time.sleep(2)
                if not ask(suggest, "A big dog.", 2, 5, "any", timeout=120)["library_only"]:
                    break
            yield worker
    finally:
        os.kill(_phrases_process.pid, signal.SIGCONT)


class Queues:
    """The messages that lanes have sent, which wait until the test delivers them."""

    def __init__(self):
        self.waiting = {name: deque() for name in Pass}

    def deliver(self, name, count=1000):
        from prefer_web.checks.work import run_turn

        for _ in range(count):
            if self.waiting[name]:
                run_turn(name, self.waiting[name].popleft())

    def deliver_all(self):
        for name in Pass:
            self.deliver(name)


@pytest.fixture
def queues(
    db, tiny_rewriting, settings, monkeypatch, tiny_phrase_models, tiny_phrase_weights,
    tiny_quick_weights,
):  # fmt: skip
    from prefer_web.library.suggesters import phrase_loader
    from prefer_web.rewrites.engine import rewriter_loader

    settings.PHRASE_MODELS = {role: str(folder) for role, folder in tiny_phrase_models.items()}
    settings.PHRASE_WEIGHTS, settings.CORRECTION_WEIGHTS = tiny_phrase_weights, tiny_quick_weights
    phrase_loader().load()
    rewriter_loader().load()
    made = Queues()
    monkeypatch.setattr(lanes, "_send", lambda name, turn: made.waiting[name].append(turn))
    monkeypatch.setattr(
        "prefer_web.writing.views.lookups.ask",
        lambda task, *args: json.loads(json.dumps(task(*json.loads(json.dumps(args))))),
    )
    # A busy machine must not make a message look lost, or a page gone.
    for name in (
        "lanes.RESEND_AFTER",
        "lanes.WORKER_SILENCE",
        "models.PAUSED_AFTER",
        "models.SECOND_LOOK_ABANDONED_AFTER",
        "second_looks.SECOND_LOOK_LASTS",
    ):
        monkeypatch.setattr(f"prefer_web.checks.{name}", timedelta(hours=1))
    return made


class Page:
    """What the editor's script sends and knows."""

    def __init__(self, client, essay):
        self.client, self.essay, self.results = client, essay, {}
        client.force_login(essay.owner)

    def url(self, name):
        return reverse(f"checks:{name}", args=[self.essay.pk])

    def submit(self, text):
        self.text, self.news = text, self.client.post(self.url("submit"), {"text": text}).json()
        self.sentences = self.news.get("sentences", [])
        return self._take()

    def watch(self):
        asked = {name: self.news[name] for name in ("draft", "revision")}
        self.news = self.client.get(self.url("watch"), asked).json()
        return self._take()

    def _take(self):
        self.results |= {each["key"]: each["marks"] for each in self.news.get("results", [])}
        return self.news.get("progress")

    @property
    def marks(self):
        return [
            (self.text[at["start"] + mark["start"] : at["start"] + mark["end"]], mark)
            for at in self.sentences
            for mark in self.results.get(at["key"], [])
        ]

    @property
    def underlined(self):
        return [words for words, _ in self.marks]

    def selection(self, text, words):
        start = text.index(words)
        return {"text": text, "start": start, "end": start + len(words), "selected": words}

    def look_up(self, text, words):
        url = reverse("writing:look_up", args=[self.essay.pk])
        return self.client.post(url, self.selection(text, words))

    def look_again(self, text, words):
        url = reverse("checks:second_look", args=[self.essay.lookups.first().pk])
        return self.client.post(url, self.selection(text, words))


@pytest.fixture
def checked(queues, client, student):
    return Page(client, student.essays.create())
