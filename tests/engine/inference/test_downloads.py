import os
import shutil
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from huggingface_hub import constants, try_to_load_from_cache

from benchmarks.services import wait_until
from paraphrase_engine.errors import InputError
from paraphrase_engine.inference import downloads
from paraphrase_engine.inference.catalogue import PINNED, Pin
from paraphrase_engine.inference.downloads import fetch_snapshot
from paraphrase_engine.inference.snapshots import cache_folder, find_snapshot, whole_snapshot
from tests.support.model_hub import MAIN

NAME, WEIGHTS = "maker/tiny", "model.safetensors"


def pieces():
    return list(cache_folder(NAME).glob("blobs/*.incomplete"))


def is_like(snapshot, folder):
    names = ("config.json", "tokenizer.json", WEIGHTS)
    return all((snapshot.folder / n).read_bytes() == (folder / n).read_bytes() for n in names)


def test_a_model_is_downloaded_once_into_the_hubs_own_layout(hub, model_folder):
    assert find_snapshot(NAME) is None
    snapshot = fetch_snapshot(NAME)
    assert is_like(snapshot, model_folder) and snapshot.address == f"{NAME}@{MAIN}"
    assert try_to_load_from_cache(NAME, WEIGHTS) == str(snapshot.folder / WEIGHTS)
    assert ("README.md", 0) not in hub.requests
    hub.status = 500
    assert fetch_snapshot(NAME) == fetch_snapshot(snapshot.address) == snapshot


def test_a_pinned_model_stays_at_its_revision_when_the_hub_moves_on(hub, model_folder, monkeypatch):
    pin = Pin("b" * 40, whole_snapshot(str(model_folder)).digest, "Maker", "MIT")
    monkeypatch.setitem(PINNED, NAME, pin)
    (model_folder / "config.json").write_text('{"older": true}')
    hub.add(NAME, model_folder, pin.revision)
    latest, pinned = fetch_snapshot(f"{NAME}@main"), fetch_snapshot(NAME)
    assert (latest.revision, pinned.revision) == (MAIN, pin.revision)
    assert is_like(pinned, model_folder)
    assert hub.weights_asked_from == [0]


def test_every_default_model_is_pinned():
    from prefer_web.settings import models

    used = [*models.PHRASE_MODELS.values(), models.BACKBONE_MODEL]
    used += [models.ENTAILMENT_MODEL, models.COACH_MODEL]
    assert set(used) <= set(PINNED)


def test_a_download_goes_on_from_where_it_broke(hub, model_folder):
    hub.breaks = [1000, 2000, 0]
    with pytest.raises(InputError, match="Could not download maker/tiny: the model hub did not"):
        fetch_snapshot(NAME)
    assert find_snapshot(NAME) is None
    assert is_like(fetch_snapshot(NAME), model_folder)
    assert hub.weights_asked_from == [0, 1000, 3000, 3000]
    assert not pieces()


def test_a_mirror_that_ignores_ranges_gives_the_whole_file(hub, model_folder):
    hub.breaks, hub.honours_ranges = [1000], False
    assert is_like(fetch_snapshot(NAME), model_folder)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_download_resumes_and_leaves_nothing(hub, model_folder, stop):
    hub.flowing.clear()
    code = f"from {downloads.__name__} import fetch_snapshot; fetch_snapshot({NAME!r})"
    command, environment = [sys.executable, "-c", code], os.environ | hub.environment
    with subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL) as process:
        wait_until(lambda: hub.weights_asked_from and pieces()[0].stat().st_size, 60, "a piece")
        process.send_signal(stop)
    (kept,) = [piece.stat().st_size for piece in pieces()]
    hub.flowing.set()
    assert is_like(fetch_snapshot(NAME), model_folder)
    assert hub.weights_asked_from == [0, kept] and not pieces()


@pytest.mark.parametrize(("sound", "starts"), [(True, [5000]), (False, [5000, 0])])
def test_the_pieces_that_the_hubs_client_left_are_used_up(hub, model_folder, sound, starts):
    digest, blobs = whole_snapshot(str(model_folder)).digest, cache_folder(NAME) / "blobs"
    blobs.mkdir(parents=True)
    content = (model_folder / WEIGHTS).read_bytes() if sound else bytes(5000)
    for size in (5000, 100):
        (blobs / f"{digest}.{size:08x}.incomplete").write_bytes(content[:size])
    assert is_like(fetch_snapshot(NAME), model_folder)
    assert hub.weights_asked_from == starts and not pieces()
    (blobs / f"{digest}.12345678.incomplete").touch()
    fetch_snapshot(NAME)
    assert not pieces()


@pytest.mark.parametrize("name", [WEIGHTS, "config.json", "tokenizer.json"])
@pytest.mark.parametrize("damage", ["cut", "changed", "deleted", "unlinked"])
def test_only_the_damaged_file_is_fetched_again(hub, model_folder, name, damage):
    link = fetch_snapshot(NAME).folder / name
    if damage in ("cut", "changed"):
        link.write_bytes(link.read_bytes()[:-4] + (b'xx"}' if damage == "changed" else b""))
    else:
        (link.resolve() if damage == "deleted" else link).unlink()
    hub.requests.clear()
    assert find_snapshot(NAME) is None
    assert is_like(fetch_snapshot(NAME), model_folder)
    assert hub.requests == ([] if damage == "unlinked" else [(name, 0)])


def test_wrong_bytes_are_never_kept(hub):
    hub.corrupts = True
    with pytest.raises(InputError, match="arrived damaged"):
        fetch_snapshot(NAME)
    assert find_snapshot(NAME) is None and not pieces()


def test_of_two_at_once_one_downloads_and_the_other_waits(hub):
    hub.flowing.clear()
    said, waiting = {"first": set(), "second": set()}, threading.Event()

    def fetch(who):
        def progress(stage, done):
            said[who].add(stage.split()[0])
            if stage.startswith("Waiting"):
                waiting.set()

        return fetch_snapshot(NAME, progress)

    with ThreadPoolExecutor() as threads:
        first = threads.submit(fetch, "first")
        wait_until(lambda: hub.weights_asked_from, 60, "the first download")
        second = threads.submit(fetch, "second")
        waiting.wait(60)
        hub.flowing.set()
    assert first.result() == second.result()
    assert said == {"first": {"Downloading"}, "second": {"Waiting"}}
    assert hub.weights_asked_from == [0]


@pytest.mark.parametrize("scheme", ["socks5", "socks4"])
def test_a_proxy_that_cannot_be_used_is_one_line(hub, monkeypatch, scheme):
    monkeypatch.setitem(sys.modules, "socksio", None)
    monkeypatch.setenv("all_proxy", hub.url.replace("http", scheme))
    with pytest.raises(InputError, match="the proxy cannot be used"):
        fetch_snapshot(NAME)


def test_each_other_failure_names_its_cause(hub, model_folder, monkeypatch):
    def refusal(address):
        with pytest.raises(InputError) as raised:
            fetch_snapshot(address)
        return str(raised.value)

    assert "neither a model's folder nor on the hub" in refusal("maker/missing")
    assert "neither a model's name nor a model's folder" in refusal(str(model_folder / "missing"))
    monkeypatch.setattr(downloads, "SPARE_BYTES", 10**18)
    assert "GB free in" in refusal(NAME)
    hub.models[NAME, MAIN]["../outside.json"] = b"{}"
    assert "something other than the model hub" in refusal(NAME)
    hub.models[NAME, MAIN] = {"config.json": b"{}"}
    assert "no weights in the safetensors format" in refusal(NAME)
    hub.status = 503
    assert "status 503" in refusal(NAME)
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    assert "HF_HUB_OFFLINE is set" in refusal(NAME)


def test_a_copy_in_a_folder_is_the_same_model_and_is_checked_too(hub, tmp_path):
    downloaded = fetch_snapshot(NAME)
    copy = shutil.copytree(downloaded.folder, tmp_path / "copy")
    assert fetch_snapshot(str(copy)).digest == downloaded.digest
    os.truncate(copy / WEIGHTS, 1000)
    with pytest.raises(InputError, match=r"model\.safetensors is missing or damaged"):
        fetch_snapshot(str(copy))
