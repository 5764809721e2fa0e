"""What Status and the panel say while a real worker gets tiny models from a stand-in hub."""

import subprocess
from datetime import timedelta
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.urls import reverse

from benchmarks.services import wait_until
from paraphrase_engine.inference.machine import available_bytes
from prefer_web.library.access import library_store
from prefer_web.rewrites import engine, jobs
from prefer_web.writing.models import Essay
from tests.support.commands import COMMAND
from tests.support.model_hub import running_hub
from tests.support.rewriting import SENTENCE, VERSIONS, add_graph, tiny_models
from tests.support.workers import process_environment


@pytest.fixture
def hub(transactional_db, tmp_path):
    """It is down at first, and then stalls halfway through the backbone."""
    add_graph(library_store())
    with running_hub(tmp_path / "cache") as hub:
        hub.add("maker/backbone", Path(tiny_models()["PREFER_BACKBONE_MODEL"]))
        hub.status = 503
        hub.flowing.clear()
        models = tiny_models() | {"PREFER_BACKBONE_MODEL": "maker/backbone"}
        environment = process_environment(**hub.environment, **models)
        with subprocess.Popen([*COMMAND, "worker", "sentences"], env=environment) as worker:
            yield hub
            worker.kill()
    library_store().remove("rewriting")


@pytest.mark.skipif(available_bytes() < 2 * engine.SPARE_BYTES, reason="too little memory to warm")
def test_from_a_hub_that_is_down_to_a_rewrite(hub, client, admin, monkeypatch):
    monkeypatch.setattr(jobs, "WORKER_SILENCE", timedelta(hours=1))
    client.force_login(admin)
    start = reverse("rewrites:start", args=[Essay.objects.create(owner=admin).pk])

    def status_says(text):
        return wait_until(lambda: text in client.get("/status/").text, 300, text)

    def rewrite():
        watch = client.post(start, {"text": SENTENCE, "cursor": 0}).json()["urls"]["watch"]
        wait_until(lambda: client.post(watch).json()["finished"], 300, "the rewrite")
        return client.post(watch).json()

    status_says("the model hub answered with status 503")
    assert "Rewriting is not ready" in rewrite()["message"]
    hub.status = 200
    assert "still downloading" in rewrite()["message"]
    status_says("Downloading")
    hub.flowing.set()
    status_says("Ready on")
    assert len(rewrite()["versions"]) == len(VERSIONS)


@pytest.mark.parametrize(("gigabytes", "warms"), [(8, True), (4, False)])
def test_the_default_models_load_unasked_only_with_memory_to_spare(monkeypatch, gigabytes, warms):
    monkeypatch.setattr(engine, "available_bytes", lambda: gigabytes * 10**9)
    assert engine.memory_allows({"all three": SimpleNamespace(size=4_500_000_000)}) is warms
