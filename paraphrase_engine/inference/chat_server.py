"""A client of a school's own model server, which speaks OpenAI's chat protocol."""

import asyncio
import json
import logging
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import httpx2

AT_ONCE = 4
# After a fault. Otherwise every sentence would wait for the same dead server.
REST_SECONDS = 60
POLL_SECONDS = 0.25
MOST_BYTES = 5_000_000

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Question:
    messages: Sequence[Mapping[str, str]]
    most_tokens: int
    temperature: float = 0
    seed: int = 0
    # How many of the likeliest tokens to report for each place.
    rivals: int = 0


@dataclass(frozen=True)
class Piece:
    """A token of an answer."""

    text: str
    # Log-probabilities in its place, its own among them.
    choices: dict[str, float]


@dataclass(frozen=True)
class Answer:
    text: str
    pieces: tuple[Piece, ...] = ()


class _Fault(Exception):
    """Its message is for the admin, so it never quotes the server, which may quote a student."""


def _piece(entry: Mapping[str, Any]) -> Piece:
    choices: dict[str, float] = {}
    for each in (*entry["top_logprobs"], entry):
        choices.setdefault(str(each["token"]), float(each["logprob"]))
    return Piece(str(entry["token"]), choices)


def _answer(body: bytes, question: Question) -> Answer:
    try:
        choice = json.loads(body)["choices"][0]
        if choice["finish_reason"] == "length":
            raise _Fault("An answer ran past its length. Turn the model's thinking off.")
        text = choice["message"]["content"].strip()
        text.encode()  # JSON can hold half a character.
        entries = (choice.get("logprobs") or {}).get("content") or []
        answer = Answer(text, tuple(map(_piece, entries)))
    except (ValueError, LookupError, TypeError, AttributeError):
        raise _Fault("Its answer is not a chat completion. Check PREFER_CHAT_URL.") from None
    if not text:
        raise _Fault("Its answer is empty.")
    if question.rivals and not answer.pieces:
        raise _Fault("It gives no logprobs, which corrections need.")
    return answer


@dataclass(eq=False)
class ChatServer:
    # Up to "/chat/completions".
    url: str
    model: str
    key: str = field(default="", repr=False)
    # For all the questions that are asked together.
    seconds: float = 15
    # Each is told the cause of a fault.
    listeners: list[Callable[[str], object]] = field(default_factory=list)
    _resting_until: float = field(default=0, init=False)

    def ask(
        self, questions: Sequence[Question], wanted: Callable[[], bool] = lambda: True
    ) -> list[Answer | None]:
        """None for each that has no answer in time, or by when `wanted` says no."""
        if not questions or time.monotonic() < self._resting_until:
            return [None] * len(questions)
        answers: list[Answer | None] = [None] * len(questions)
        faults: list[str] = []
        deadline, given_up = time.monotonic() + self.seconds, threading.Event()
        # Apart from this thread, where `wanted` may do what async code must not.
        work = self._ask_all(questions, answers, faults, given_up)
        thread = threading.Thread(target=asyncio.run, args=[work], daemon=True)
        thread.start()
        try:
            while thread.is_alive() and wanted():
                if time.monotonic() > deadline:
                    faults.append(f"It took more than {self.seconds:g} seconds.")
                    break
                thread.join(POLL_SECONDS)
        finally:
            given_up.set()
        if faults:
            self._report(faults[0], rest=not any(answers))
        return list(answers)

    def _report(self, cause: str, *, rest: bool) -> None:
        logger.warning("The local model stands in for the model server. %s", cause)
        self._resting_until = time.monotonic() + REST_SECONDS * rest
        for listener in self.listeners:
            listener(cause)

    async def _ask_all(
        self,
        questions: Sequence[Question],
        answers: list[Answer | None],
        faults: list[str],
        given_up: threading.Event,
    ) -> None:
        headers = {"Authorization": f"Bearer {self.key}"} if self.key else {}
        limits = httpx2.Limits(max_connections=AT_ONCE)

        async def ask(number: int) -> None:
            try:
                answers[number] = await self._ask_one(client, questions[number])
            except httpx2.HTTPError as error:
                faults.append(f"It cannot be reached ({type(error).__name__}).")
            except _Fault as fault:
                faults.append(str(fault))

        async with httpx2.AsyncClient(headers=headers, limits=limits, timeout=None) as client:
            pending = {asyncio.create_task(ask(number)) for number in range(len(questions))}
            while pending and not given_up.is_set():
                _, pending = await asyncio.wait(pending, timeout=POLL_SECONDS)
            for task in pending:
                task.cancel()

    async def _ask_one(self, client: httpx2.AsyncClient, question: Question) -> Answer:
        request: dict[str, Any] = {
            "model": self.model,
            "messages": question.messages,
            "max_tokens": question.most_tokens,
            "temperature": question.temperature,
            "seed": question.seed,
            # Read by vLLM and llama.cpp.
            "chat_template_kwargs": {"enable_thinking": False},
        }
        if question.rivals:
            request |= {"logprobs": True, "top_logprobs": question.rivals}
        async with client.stream("POST", f"{self.url}/chat/completions", json=request) as response:
            if not response.is_success:
                raise _Fault(
                    f"It answered {response.status_code}. Check its address, model and key."
                )
            body = b""
            async for chunk in response.aiter_bytes():
                if len(body := body + chunk) > MOST_BYTES:
                    raise _Fault("Its answer is far too long.")
        return _answer(body, question)
