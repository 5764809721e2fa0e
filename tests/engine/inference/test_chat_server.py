import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from benchmarks.services import free_port
from paraphrase_engine.inference import chat_server as module
from paraphrase_engine.inference.chat_server import ChatServer, Question
from tests.support.mock_chat_server import completion


def ask(server, *texts, wanted=lambda: True):
    questions = [Question([{"role": "user", "content": text}], 20, rivals=2) for text in texts]
    return [answer and answer.text for answer in server.ask(questions, wanted)]


def client(url, **options):
    causes = []
    return ChatServer(url, "ours", listeners=[causes.append], **options), causes


def test_answers_keep_their_order_and_the_key_is_sent_but_never_shown(mock_chat_server):
    mock_chat_server.reply = lambda text: completion(text.upper())
    server, causes = client(mock_chat_server.url, key="secret")
    assert (ask(server, *"abcdefg"), causes) == ([*"ABCDEFG"], [])
    path, authorisation, request = mock_chat_server.requests[0]
    assert (path, authorisation, request["model"]) == (
        "/v1/chat/completions",
        "Bearer secret",
        "ours",
    )
    assert "secret" not in repr(server)


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (401, "answered 401"),
        (302, "answered 302"),
        (b"<html>my essay</html>", "not a chat completion"),
        ({"choices": []}, "not a chat completion"),
        (completion("\ud800"), "not a chat completion"),
        (completion(" "), "empty"),
        (completion("my essay", finish_reason="length"), "past its length"),
        ({"choices": [{"message": {"content": "a"}, "finish_reason": "stop"}]}, "no logprobs"),
        pytest.param(b" " * 6_000_000, "far too long", id="endless"),
    ],
)
def test_a_fault_is_named_and_the_server_is_left_alone_for_a_while(
    mock_chat_server, monkeypatch, caplog, reply, cause
):
    mock_chat_server.reply = lambda text: reply
    server, causes = client(mock_chat_server.url)
    assert ask(server, "my essay") == ask(server, "my essay") == [None]
    assert len(mock_chat_server.requests) == len(causes) == 1
    assert cause in causes[0] and "my essay" not in caplog.text

    monkeypatch.setattr(module, "REST_SECONDS", 0)
    server, _ = client(mock_chat_server.url)
    ask(server, "a")
    mock_chat_server.reply = completion
    assert ask(server, "a") == ["a"]


def test_it_can_be_asked_where_an_event_loop_is_running(mock_chat_server):
    async def within_a_loop():
        return ask(client(mock_chat_server.url)[0], "a")

    mock_chat_server.reply = completion
    # In a thread, since this one may already run a browser's loop.
    with ThreadPoolExecutor(1) as thread:
        assert thread.submit(asyncio.run, within_a_loop()).result() == ["a"]


def test_a_server_that_is_not_running_is_a_fault():
    server, causes = client(f"http://127.0.0.1:{free_port()}/v1")
    assert ask(server, "a") == [None]
    assert "cannot be reached" in causes[0]


def test_a_slow_answer_is_given_up_and_the_others_are_kept(mock_chat_server):
    over = threading.Event()
    mock_chat_server.reply = lambda text: (text == "slow" and over.wait()) or completion(text)
    server, causes = client(mock_chat_server.url, seconds=3)
    try:
        assert ask(server, "slow", wanted=lambda: False) == [None] and causes == []
        assert ask(server, "slow", "quick") == [None, "quick"]
    finally:
        over.set()
    assert causes == ["It took more than 3 seconds."]
    assert ask(server, "quick") == ["quick"]
