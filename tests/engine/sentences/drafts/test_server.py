from itertools import cycle

import pytest

from prefer_web.library.access import current_library
from prefer_web.rewrites.engine import rewriter_loader
from tests.support.mock_chat_server import completion
from tests.support.rewriting import SENTENCE, VERSIONS


@pytest.fixture
def rewrites(tiny_rewriting, mock_chat_server, settings):
    settings.CHAT_URL, settings.CHAT_MODEL = mock_chat_server.url, "ours"
    return lambda: list(rewriter_loader().load().rewrite(SENTENCE, current_library()))


def test_the_servers_drafts_are_asked_for_with_concepts_and_pass_the_same_guard(
    rewrites, mock_chat_server
):
    good = min(VERSIONS)
    drafts = cycle([good, good.replace("many", "70")])
    mock_chat_server.reply = lambda asked: completion(
        SENTENCE if asked.startswith("Correct:") else next(drafts)
    )
    assert [(each.text, each.gate_counts) for each in rewrites()] == [(good, ())]
    correction, *drafting = (r["messages"][-1]["content"] for *_, r in mock_chat_server.requests)
    assert correction == f"Correct: {SENTENCE}"
    assert len(drafting) == 4 and all("big: large" in each for each in drafting)


def test_the_backbone_drafts_when_the_server_fails(rewrites, mock_chat_server):
    mock_chat_server.reply = lambda asked: 503
    assert {each.text for each in rewrites()} == VERSIONS
    assert len(mock_chat_server.requests) == 1
