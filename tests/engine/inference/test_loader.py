import threading
from contextlib import nullcontext

import pytest
import torch

from benchmarks.services import wait_until
from paraphrase_engine.errors import InputError
from paraphrase_engine.inference import devices, loader
from paraphrase_engine.inference.loader import Loader, Stage
from paraphrase_engine.inference.machine import available_bytes
from paraphrase_engine.progress import no_progress

TINY = {"role": "maker/tiny"}


def quiet():
    return nullcontext(no_progress)


def reach(models, stage):
    wait_until(lambda: models.status.stage is stage, 60, stage)
    return models.status


def device_of(snapshots, backend):
    return backend.device.type


@pytest.fixture
def card(monkeypatch):
    """torch's `meta` device stands in for a card that passes its first trial."""
    backend = devices.Backend(torch.device("meta"), "float32")
    monkeypatch.setattr(devices, "choose_backend", lambda wish: backend)


def test_each_stage_shows_and_nothing_loads_until_it_is_wanted(hub):
    built = threading.Event()
    models = Loader(TINY, lambda snapshots, backend: built.wait(60) and snapshots["role"].name)
    hub.flowing.clear()
    models.start(quiet, warm=lambda snapshots: False)
    assert reach(models, Stage.DOWNLOADING).note == "maker/tiny"
    hub.flowing.set()
    reach(models, Stage.DOWNLOADED)
    assert models.wait(0) is None
    reach(models, Stage.LOADING)
    built.set()
    assert models.wait(60) == "maker/tiny"
    assert (models.status.stage, models.status.device) == (Stage.READY, "cpu")


def test_any_failure_is_tried_again_by_itself_and_told_once(hub, monkeypatch, caplog):
    monkeypatch.setattr(loader, "FIRST_PAUSE_SECONDS", 0.01)
    faults = [RuntimeError(), RuntimeError(), MemoryError(), InputError("It is the wrong model.")]

    def build(snapshots, backend):
        if faults:
            raise faults.pop()
        return "loaded"

    hub.status, models = 503, Loader(TINY, build)
    models.start(quiet, warm=lambda snapshots: True)
    wait_until(lambda: "status 503" in models.status.note, 60, "the failure")
    hub.status = 200
    reach(models, Stage.READY)
    for note in ("status 503", "wrong model", "MemoryError", "RuntimeError"):
        assert sum(note in message for message in caplog.messages) == 1


def test_without_a_console_the_network_is_left_alone(hub):
    models = Loader(TINY, device_of)
    assert models.wait(60) is None
    assert "not downloaded" in models.status.note and not hub.requests
    Loader(TINY, device_of).load()
    models.retry()
    assert models.wait(60) == "cpu"


def test_a_card_that_is_not_there_gives_way_to_the_cpu(hub, caplog):
    models = Loader(TINY, device_of, "cuda:99")
    assert models.load() == "cpu"
    assert "cuda:99 cannot be used" in models.status.note
    assert caplog.messages == [models.status.note]


def test_a_card_that_is_too_small_gives_way_to_the_cpu(hub, card):
    def build(snapshots, backend):
        if not backend.is_cpu:
            raise torch.OutOfMemoryError("Out of memory.\nAnd a page of advice.")
        return "on the CPU"

    models = Loader(TINY, build, "auto")
    assert models.load() == "on the CPU"
    assert "(Out of memory), so the CPU does its work" in models.status.note


def test_a_card_that_fails_at_work_is_left(hub, card):
    models = Loader(TINY, device_of, "auto")
    assert models.load() == "meta"
    models.leave_device(RuntimeError("It fell off the bus"))
    assert models.wait(60) == "cpu"
    models.leave_device(RuntimeError("A fault of another kind"))
    assert "fell off the bus" in models.status.note


def test_a_limit_on_any_enclosing_group_counts_as_the_memory_there_is(tmp_path):
    (tmp_path / "cgroup").write_text("0::/school/prefer\n")
    for group, limit in (("school", "5000"), ("school/prefer", "max")):
        (tmp_path / group).mkdir()
        (tmp_path / group / "memory.max").write_text(f"{limit}\n")
        (tmp_path / group / "memory.stat").write_text("anon 2000\nfile 2500\n")
    assert available_bytes(tmp_path / "cgroup", tmp_path) == 3000
    assert available_bytes(tmp_path / "missing", tmp_path) > 3000
