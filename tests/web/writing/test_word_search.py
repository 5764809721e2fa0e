import json

import pytest
from django.urls import reverse

from prefer_web.classes.models import Checking, Classroom
from tests.support.corrections import MISTAKEN


@pytest.mark.parametrize(
    ("checking", "words", "searched"),
    [
        (Checking.MARKS, "help", False),
        (Checking.MARKS, "big", True),
        (Checking.ANSWERS, "help", True),
    ],
)
@pytest.mark.usefixtures("classroom")
def test_no_search_answers_a_mark(checked, queues, monkeypatch, checking, words, searched):
    monkeypatch.setattr(
        "prefer_web.writing.views.word_search.ask",
        lambda task, *args: json.loads(json.dumps(task(*args))),
    )
    Classroom.objects.update(checking=checking)
    checked.submit(MISTAKEN)
    queues.deliver_all()
    checked.watch()
    assert ("Which word goes here?" in checked.look_up(MISTAKEN, words).text) == searched
    url = reverse("writing:look_up", args=[checked.essay.pk])
    page = checked.client.post(url, checked.selection(MISTAKEN, words) | {"gap": 1}).text
    assert ("word-search" in page, "Correct it yourself" in page) == (searched, not searched)
