"""Drafts rewrites on a model server, with the graph's concepts in the prompt."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count

from paraphrase_engine.inference.chat_server import ChatServer, Question
from paraphrase_engine.sentences.briefs import Brief, Draft, Drafter
from paraphrase_engine.sentences.drafts.prompt import chat

# One for each draft of a round. Not every server gives several answers to one request.
TEMPERATURES = (0.2, 0.6, 0.8, 0.9)


@dataclass(frozen=True)
class ServerDrafter:
    server: ChatServer
    local: Drafter

    def rounds(self, brief: Brief, wanted: Callable[[], bool]) -> Iterator[list[Draft]]:
        messages, seeds = chat(brief), count(1000 * brief.seed)
        most_tokens = len(brief.sentence) // 2 + 30
        while wanted():
            questions = [
                Question(messages, most_tokens, each, next(seeds)) for each in TEMPERATURES
            ]
            if not any(answers := self.server.ask(questions, wanted)):
                break
            yield [Draft(answer.text) for answer in answers if answer]
        if wanted():
            yield from self.local.rounds(brief, wanted)
