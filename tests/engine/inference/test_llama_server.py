"""Against llama.cpp's own server. The model is too small to be good, but it follows examples."""

import pytest

from paraphrase_engine.corrections.edits import Source
from paraphrase_engine.corrections.server_opinion import server_opinions
from paraphrase_engine.inference.chat_server import ChatServer, Question
from paraphrase_engine.sentences.briefs import Brief
from paraphrase_engine.sentences.drafts.server import ServerDrafter
from tests.support import llama_server

pytestmark = pytest.mark.skipif(not llama_server.PROGRAM, reason="needs llama-server")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    model = tmp_path_factory.mktemp("llama") / "model.gguf"
    llama_server.convert("HuggingFaceTB/SmolLM2-135M-Instruct", model)
    with llama_server.llama_server(model) as url:
        yield ChatServer(url, "smol", llama_server.KEY, seconds=300)


def test_its_correction_comes_with_the_margin_that_the_gate_needs(server):
    ((_, opinion),) = server_opinions(server, [Source.of("She have two dogs.")], lambda: True)
    assert opinion.text == "She has two dogs."
    made, copied, _ = opinion.likelihoods(opinion.edits[0])
    assert made > -1 > copied > -12


def test_it_drafts_without_the_local_model(server):
    brief = Brief("Reading every day helps students learn new words.")
    drafts = next(ServerDrafter(server, local=None).rounds(brief, lambda: True))
    assert any("read" in draft.text.lower() for draft in drafts)


def test_a_wrong_key_is_reported(server):
    causes = []
    stranger = ChatServer(server.url, "smol", "wrong", 300, [causes.append])
    assert stranger.ask([Question([{"role": "user", "content": "Hello"}], 5)]) == [None]
    assert "401" in causes[0]
