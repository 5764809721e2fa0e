import pytest
from django.urls import reverse

from prefer_web.library.access import library_store
from prefer_web.studies import designs
from prefer_web.studies.models import ToolUse
from prefer_web.studies.participation import attempts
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
        client.post(reverse("writing:where_to_look"), {"text": essay.text, "start": 0}),
        client.post(reverse("rewrites:start", args=[essay.pk]), {"text": essay.text, "cursor": 0}),
        client.get(reverse("writing:evidence", args=[lookup.pk, 0])),
        *(
            client.get(reverse(name))
            for name in ("writing:phrasebook", "writing:history", "accounts:data")
        ),
    ]
    assert [(r.status_code, "You are taking a test" in r.text) for r in responses] == [
        (403, True)
    ] * len(responses)


def test_accepting_and_undoing_are_recorded(client, phrases_worker, study, student):
    start_post_test(study, student, "prefer")
    client.force_login(student)
    client.post(url("look_up", study, "post", 2), SELECTION)
    use = ToolUse.objects.get()
    assert (use.phrase, use.paragraph.number, use.offers[0]) == ("important", 2, "crucial")
    assert "關鍵" in client.get(url("evidence", study, "post", use.pk, 0)).text
    for data, stored in [({"rank": 1}, 1), ({"rank": 9}, 1), ({}, None)]:
        client.post(url("accept", study, "post", use.pk), data)
        assert ToolUse.objects.get().accepted_rank == stored
    assert not student.lookups.exists()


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
