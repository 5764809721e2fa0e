"""The default models, end to end. They take 4.6 GB, so this runs only when it is asked for."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from paraphrase_engine.english.bleu import overlap

LIBRARY = os.environ.get("PREFER_TEST_REAL_REWRITES")
pytestmark = pytest.mark.skipif(
    not LIBRARY, reason="set PREFER_TEST_REAL_REWRITES to a built starter library's folder"
)
# Each sentence, and the words of which every rewrite must have one.
SENTENCES = {
    "Most students find it hard to finish their essays before Friday.": ("most", "majority"),
    "Dr. Okafor bought twenty-five big boxes for the school.": ("twenty-five", "25"),
    "Many people thinks that a good teacher can change a child's life.": ("can",),
}


def test_the_command_corrects_drafts_and_judges(tmp_path):
    shutil.copytree(LIBRARY, tmp_path / "library")
    own = {"PREFER_DATA_DIR": str(tmp_path), "DJANGO_SETTINGS_MODULE": "prefer_web.settings"}
    done = subprocess.run(
        [sys.executable, Path(__file__).parents[3] / "manage.py", "rewrite", "--jsonl"],
        input="\n".join(json.dumps({"text": text}) for text in SENTENCES),
        env={k: v for k, v in os.environ.items() if k != "HF_ASSETS_CACHE"} | own,
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )
    answers = list(map(json.loads, done.stdout.splitlines()))
    assert [bool(each["correction"]) for each in answers] == [False, False, True]
    # Another processor's rounding gives other drafts, so one sentence may go without.
    assert sum(bool(each["suggestions"]) for each in answers) >= 2
    for (sentence, needed), answer in zip(SENTENCES.items(), answers, strict=True):
        for text in (each["text"] for each in answer["suggestions"]):
            assert any(word in text.lower().split() for word in needed), text
            assert "thinks" not in text and 0 < overlap(text, [sentence]) < 80, text
    assert any(each["concepts"] for answer in answers for each in answer["suggestions"])
