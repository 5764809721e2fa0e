import gzip
import json
import os
import resource
import signal
import subprocess
import sys
from functools import partial

import pytest
from django.conf import settings
from django.core.management import call_command

from benchmarks.services import wait_until
from paraphrase_engine.errors import InputError
from tests.support.corpus import corpus_tsv
from tests.support.library import add_source


def start(store, *arguments, **options):
    return subprocess.Popen(
        [sys.executable, "manage.py", "library", *map(str, arguments)],
        cwd=settings.ASSETS_DIR,
        env=os.environ
        | {
            "PREFER_DATA_DIR": str(store.root.parent),
            "DJANGO_SETTINGS_MODULE": "prefer_web.settings",
        },
        stderr=subprocess.PIPE,
        text=True,
        **options,
    )


def test_add_list_and_remove(store, tmp_path, capsys):
    (tmp_path / "list.gz").write_bytes(gzip.compress(b"big,large\nbig,huge\nlonely,\n,alone\n"))
    call_command("library", "add", tmp_path / "list.gz", "--name", "Unit 3", "--licence", "CC0")
    out, err = capsys.readouterr()
    assert out == "Added unit-3, version 1: 2 paraphrases.\n"
    assert "list.gz, row 4: the phrase or its paraphrase is missing." in err
    assert "list.gz: rows left out because they have no paraphrase: 1 (row 3)." in err
    assert set(store.current().paraphrases("big")) == {"large", "huge"}

    call_command("library", "list", "--json")
    [listed] = json.loads(capsys.readouterr().out)
    assert (listed["name"], listed["enabled"], listed["licence"]) == ("unit-3", True, "CC0")
    call_command("library", "list")
    assert capsys.readouterr().out.startswith("unit-3  on   v1 ")

    call_command("library", "remove", "Unit 3")
    assert store.current().sources == ()
    with pytest.raises(InputError, match="No source is named"):
        call_command("library", "remove", "unit-3")
    with pytest.raises(InputError, match="belongs to the starter library"):
        call_command("library", "add", tmp_path / "list.gz", "--name", "meteor")


def test_a_mistake_is_one_line(store):
    with start(store, "add", "nowhere.csv", "--name", "ours") as command:
        assert command.stderr.read() == "nowhere.csv does not exist.\n"
    assert command.returncode == 1


@pytest.fixture
def corpus(store, tmp_path):
    add_source(store, "ours", paraphrases={"big": {"old": 0.5}})
    (tmp_path / "corpus.tsv").write_text(corpus_tsv(20_000), encoding="utf-8")
    yield tmp_path / "corpus.tsv"
    assert store.current().paraphrases("big") == {"old": 0.5}
    assert not list(store.root.glob("work/*"))


@pytest.mark.parametrize("limit", [8_000, 500_000])
def test_a_full_disk_changes_nothing(store, corpus, limit):
    no_room = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (limit, limit))
    with start(store, "add", corpus, "--name", "ours", preexec_fn=no_room) as command:
        assert command.stderr.read().splitlines()[-1].startswith("The disk is full.")
    assert command.returncode == 1


def test_ctrl_c_changes_nothing(store, corpus):
    with start(store, "add", corpus, "--name", "ours", process_group=0) as command:
        wait_until(lambda: list(store.root.glob("work/*/shards/*")))
        os.killpg(command.pid, signal.SIGINT)
        assert "Traceback" not in command.stderr.read()
    assert command.returncode == 130
