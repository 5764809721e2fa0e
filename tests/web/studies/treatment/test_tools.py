import json

import pytest
from django.urls import reverse

from prefer_web.library.access import library_store
from prefer_web.runtime.workers import ask
from prefer_web.studies import designs
from prefer_web.studies.models import ToolUse
from prefer_web.studies.participation import attempts
from prefer_web.studies.views import tools
from tests.support.library import add_source
from tests.support.studies import start, start_post_test, url

SELECTION = {"text": "It is important.", "start": 6, "end": 15, "selected": "important"}


@pytest.fixture
def use_each_tool(client, study, student):
    client.force_login(student)
    return lambda kind: {
        "prefer": client.post(url("look_up", study, kind, 1), SELECTION),
        "thesaurus": client.post(url("thesaurus", study, kind), {"phrase": "important"}),
        "link": client.get(url("link", study, kind)),
    }


def allowed(responses):
    return {tool for tool, response in responses.items() if response.status_code != 403}


@pytest.mark.parametrize("tool", ["prefer", "thesaurus", "link"])
def test_only_the_arm_s_tool_works_and_only_during_the_post_test(
    phrases_worker, use_each_tool, study, student, tool
):
    start(study, student)
    study.participants.update(arm=study.arms.get(tool=tool))
    assert allowed(use_each_tool("pre")) == set()
    attempt = start_post_test(study, student, tool)
    responses = use_each_tool("post")
    assert allowed(responses) == {tool}
    assert "crucial" in responses[tool].text or responses[tool].url == designs.PAPER_DICTIONARY
    attempts.finish_attempt(attempt)
    assert allowed(use_each_tool("post")) == set()
    assert ToolUse.objects.count() == 1


def test_the_ordinary_editor_gives_no_help_in_another_tab(client, study, student):
    essay = student.essays.create(text=SELECTION["text"])
    lookup = student.lookups.create(phrase="big", offers=[{"text": "large"}], found=True)
    start_post_test(study, student, "link")
    client.force_login(student)
    responses = [
        client.post(reverse("writing:look_up", args=[essay.pk]), SELECTION),
        client.post(reverse("writing:search"), {"phrase": "important"}),
        client.post(
            reverse("writing:where_to_look", args=[essay.pk]), {"text": essay.text, "start": 0}
        ),
        client.post(reverse("rewrites:start", args=[essay.pk]), {"text": essay.text, "cursor": 0}),
        client.get(reverse("writing:evidence", args=[lookup.pk, 0])),
        *(
            client.get(reverse(name))
            for name in ("practice:phrasebook", "writing:history", "accounts:data")
        ),
    ]
    assert [(r.status_code, "You are taking a test" in r.text) for r in responses] == [
        (403, True)
    ] * len(responses)


def test_the_record_of_accepted_help_comes_with_the_draft(client, phrases_worker, study, student):
    attempt = start_post_test(study, student, "prefer")
    client.force_login(student)
    client.post(url("look_up", study, "post", 2), SELECTION)
    use = ToolUse.objects.get()
    assert (use.phrase, use.paragraph.number, use.offers[0]) == ("important", 2, "crucial")
    assert "關鍵" in client.get(url("evidence", study, "post", use.pk, 0)).text
    older = attempt.tool_uses.create(paragraph=use.paragraph, offers=["old"], accepted_rank=0)
    entry = {"kind": "phrase", "source": use.pk, "rank": 1, "start": 6, "end": 15}
    entry |= {"original": "important", "replacement": "essential", "before": "", "after": ""}
    drafts = [(1, [entry], None), (2, [entry], 1), (2, [], None), (2, [entry | {"rank": 9}], None)]
    for sequence, (number, accepted, stored) in enumerate(drafts, start=1):
        draft = {str(number): "It is essential.", f"accepted-{number}": json.dumps(accepted)}
        draft |= {"window": "w", "revision": 0, "sequence": sequence}
        assert client.post(url("save", study, "post"), draft).status_code == 200
        assert [each.accepted_rank for each in ToolUse.objects.all()] == [
            stored,
            older.accepted_rank,
        ]
    assert not student.lookups.exists()


def test_only_the_words_near_a_selection_go_to_the_worker(client, study, student, monkeypatch):
    def watched(task, pins, method, text, *span):
        sent.append(text)
        return ask(task, pins, method, text, *span)

    sent, far = [], "My secret. " + "This is filler. " * 200
    monkeypatch.setattr(tools, "ask", watched)
    start_post_test(study, student, "prefer")
    client.force_login(student)
    moved = {"text": far + SELECTION["text"], "start": len(far) + 6, "end": len(far) + 15}
    page = client.post(url("look_up", study, "post", 1), SELECTION | moved).text
    assert f'data-start="{moved["start"]}"' in page and "crucial" in page
    assert len(sent) == 1 and "secret" not in sent[0]


def test_a_source_added_after_opening_does_not_reach_the_test(
    client, phrases_worker, study, student
):
    start_post_test(study, student, "prefer")
    client.force_login(student)
    add_source(library_store(), "later", paraphrases={"important": {"major": 0.9}})
    try:
        page = client.post(url("look_up", study, "post", 1), SELECTION).text
    finally:
        library_store().remove("later")
    assert "crucial" in page and "major" not in page
