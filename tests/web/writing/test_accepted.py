import importlib
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from prefer_web.writing.accepted import moved, untouched
from tests.support.editor import entry, save

GOOD = entry("A large dog.", "big", "large")


@pytest.fixture
def essay(student, client):
    client.force_login(student)
    return student.essays.create(text="A big dog.")


@pytest.mark.parametrize(
    "record",
    [
        {},
        [1],
        [{}],
        [GOOD | {"kind": "magic"}],
        [GOOD | {"start": -1}],
        [GOOD | {"end": 1}],
        [GOOD | {"end": None}],
        [GOOD | {"source": 2**70}],
        [GOOD | {"rank": True}],
        [GOOD | {"original": 5}],
    ],
)
def test_a_damaged_record_is_refused_with_a_message(client, essay, record):
    response = save(client, essay, "A large dog.", accepted=record)
    assert (response.status_code, essay.text) == (400, "A big dog.")
    assert "damaged" in response.json()["message"]


def test_neighbours_cut_through_an_emoji_can_be_stored(client, essay):
    save(client, essay, "A dog.", accepted=[GOOD | {"before": "\udc4d a\0"}])
    assert essay.accepted[0]["before"] == "? a\ufffd"


def test_a_page_that_sends_no_record_leaves_it_on_its_words(client, essay):
    save(client, essay, "A large dog.", accepted=[GOOD])
    save(client, essay, "Look. A large dog.", sequence=2)
    assert untouched(essay.accepted[0], essay.text).start == 8


@given(*[st.text("ab 𠮷", max_size=6)] * 4)
def test_a_moved_entry_is_on_its_words_or_nowhere(before, after, new_before, new_after):
    old, new = f"{before}large{after}", f"{new_before}large{new_after}"
    (result,) = moved([entry(old, "big", "large")], old, new)
    assert result["start"] is None or new[result["start"] : result["end"]] == "large"


@pytest.mark.parametrize(
    ("text", "start"),
    [("They made large towns.", 10), ("A large dog.", None), ("We built larger towns.", None)],
)
def test_help_from_before_there_were_records_is_found_in_essays_and_versions(student, text, start):
    essay = student.essays.create(text=f"{text} It is new.")
    offer = {"text": "large", "replacement": "large", "start": 9, "end": 12}
    asked = {"sentence": "We built big towns.", "offers": [offer], "found": True}
    student.lookups.create(essay=essay, accepted_rank=0, **asked)
    student.lookups.create(essay=essay, **asked)
    versions = [{"text": "It is new."}]
    student.rewrites.create(essay=essay, sentence="Is new.", versions=versions, applied_rank=0)
    later = essay.versions.create(text=text, written_at=timezone.now())
    earlier = essay.versions.create(text=text, written_at=timezone.now() - timedelta(days=1))

    name = "prefer_web.rewrites.migrations.0002_record_of_accepted_help"
    importlib.import_module(name).make_records(apps, SimpleNamespace(connection=connection))

    def places(row):
        row.refresh_from_db()
        return [(each["kind"], each["original"], each["start"]) for each in row.accepted]

    assert places(essay) == [("phrase", "big", start), ("rewrite", "Is new.", len(text) + 1)]
    assert places(later) == [("phrase", "big", start), ("rewrite", "Is new.", None)]
    assert places(earlier) == []
