"""The main job from the command on: real web and worker processes, on this run's database."""

import os
import re
import shutil
import signal
import socket
import subprocess

import psutil
import pytest
from django.conf import settings
from playwright.sync_api import expect

from benchmarks.services import free_port, wait_until
from paraphrase_engine.library.store import Store
from prefer_web.operations.models import Worker
from tests.support.commands import COMMAND, installation, prefer
from tests.support.people import PASSWORD
from tests.support.sample_library import build_sample_library
from tests.support.workers import process_environment


@pytest.fixture
def start(tmp_path, transactional_db):
    """Starts a `prefer` command outside the checkout. Its output goes to tmp_path/log."""
    if built := os.environ.get("PREFER_TEST_LIBRARY"):
        shutil.copytree(built, tmp_path / "library")
    else:
        build_sample_library(Store(tmp_path / "library"))
    environment = process_environment(PREFER_DATA_DIR=str(tmp_path))
    if not settings.EMBEDDED_BROKER:
        # Another Redis database, so that the tests' shared worker cannot be the one that answers.
        environment["CELERY_BROKER_URL"] = settings.CELERY_BROKER_URL.rsplit("/", 1)[0] + "/1"
    processes = []
    (elsewhere := tmp_path / "elsewhere").mkdir()

    def start(*arguments, **extra):
        with (tmp_path / "log").open("a") as log:
            options = {"env": environment | extra, "cwd": elsewhere, "stdout": log, "stderr": log}
            processes.append(subprocess.Popen([*COMMAND, *arguments], **options))
        return processes[-1]

    yield start
    for process in processes:
        process.kill()
        process.wait()
    assert not list(elsewhere.iterdir()), "a command wrote outside the data folder"


def test_from_the_command_to_an_accepted_paraphrase(start, tmp_path, browser):
    port = free_port()
    server = start("serve", "--no-browser", f"--port={port}")
    if not settings.EMBEDDED_BROKER:
        start("worker", "phrases")

    def setup_link():
        return re.search(r"http\S+/setup/\S+", (tmp_path / "log").read_text())

    wait_until(setup_link, 180, "the setup link")
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(setup_link()[0])
        page.get_by_label("Username").fill("head")
        for field in page.locator("[type=password]").all():
            field.fill(PASSWORD)
        page.get_by_role("button", name="Create account").click()
        essay = page.get_by_label("Your essay")
        essay.evaluate("text => { text.focus(); text.setSelectionRange(8, 30); }")
        page.get_by_role("button", name=re.compile(r"play a \w+ role")).first.click()
        changed = re.compile(r"^Schools play a \w+ role in")
        expect(essay).to_have_value(changed)
        expect(page.locator("#save-state > :visible")).to_have_text("Saved")

        # A killed web process comes back by itself, with the essay.
        children = psutil.Process(server.pid).children()
        [web] = [child for child in children if "web" in child.cmdline()]
        web.kill()
        wait_until(lambda: not web.is_running() and is_listening(port), 60, "the restart")
        page.reload()
        expect(essay).to_have_value(changed)
        page.goto(f"http://127.0.0.1:{port}/status/")
        expect(page.get_by_role("row", name="phrases 0")).to_contain_text("Running")

    # With no models, a second would add nothing.
    assert phrase_workers(server) == settings.EMBEDDED_BROKER
    assert announce_upload(port, megabytes=100).startswith(b"HTTP/1.1 413")
    children = psutil.Process(server.pid).children(recursive=True)
    server.send_signal(signal.SIGINT)
    assert server.wait(30) == 0
    assert not psutil.wait_procs(children, timeout=10)[1]
    log = (tmp_path / "log").read_text()
    assert "Traceback" not in log and "important role" not in log


def phrase_workers(server):
    return sum("phrases" in each.cmdline() for each in psutil.Process(server.pid).children())


@pytest.mark.skipif(not settings.EMBEDDED_BROKER, reason="with Redis, serve starts no workers")
def test_a_second_worker_starts_once_the_models_are_loaded(
    start, tiny_phrase_models, tiny_phrase_weights
):
    models = {
        f"PREFER_PHRASE_{role.upper()}_MODEL": str(at) for role, at in tiny_phrase_models.items()
    }
    models["PREFER_PHRASE_WEIGHTS"] = str(tiny_phrase_weights)
    server = start("serve", "--no-browser", f"--port={free_port()}", **models)
    wait_until(lambda: phrase_workers(server) == 2, 180, "the second worker")
    assert Worker.objects.have_models("phrases")
    server.send_signal(signal.SIGINT)
    assert server.wait(30) == 0


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def announce_upload(port, megabytes):
    with socket.create_connection(("127.0.0.1", port), timeout=20) as connection:
        headers = f"Host: localhost\r\nContent-Length: {megabytes * 2**20}"
        connection.sendall(f"POST /library/add/upload/ HTTP/1.1\r\n{headers}\r\n\r\n".encode())
        return connection.recv(100)


def test_a_busy_port_is_one_line_before_any_build(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = prefer(installation(tmp_path), "serve", "--port", taken.getsockname()[1])
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "Choose another with --port" in result.stderr


def test_a_bad_option_is_one_line(tmp_path):
    result = prefer(installation(tmp_path), "serve", "--port", "x")
    assert result.returncode == 1
    assert result.stderr == "Error: argument --port: invalid int value: 'x'\n"


def test_the_https_setting_passes_djangos_deployment_checks(tmp_path):
    environment = installation(tmp_path, PREFER_URL="https://prefer.example.org")
    del environment["DJANGO_ALLOW_ASYNC_UNSAFE"]
    result = prefer(environment, "check", "--deploy", "--fail-level=WARNING")
    assert (result.returncode, result.stderr) == (0, "")
