"""The backbone writes sentences again without their mistakes.

A correction is mostly a copy. So the source is read as a guess at what comes next, several tokens
to a step, and kept for as long as the model agrees. Several sentences share each step.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import starmap
from typing import NamedTuple

import torch
from torch import Tensor

from paraphrase_engine.inference.chat import ChatFormat
from paraphrase_engine.inference.networks.llama import Llama

INSTRUCTION = (
    "You correct a learner's English. Fix every mistake of spelling, grammar and word use, and "
    "change as little as you can. Keep the writer's words and meaning. Repeat a correct sentence "
    "exactly."
)
EXAMPLES = (
    (
        "Yesterday my freind explain me that he have many homeworks, so he can not went to cinema.",
        "Yesterday my friend explained to me that he has a lot of homework, so he can not go to "
        "the cinema.",
    ),
    (
        "Tell me why the neighbours don't like the colour of our door.",
        "Tell me why the neighbours don't like the colour of our door.",
    ),
    (
        "however, if goverment do a wrong decision it will effect to all citizen who lives their.",
        "However, if the government makes a wrong decision, it will affect all citizens who live "
        "there.",
    ),
    (
        "When I had ten years, I made a photo of the fabric where my father worked.",
        "When I was ten, I took a photo of the factory where my father worked.",
    ),
    (
        "I am agree that kids which spend lot of time in internet are more lazy then others.",
        "I agree that kids who spend a lot of time on the internet are lazier than others.",
    ),
    (
        "For exemple its very importent for a workers to put attention and knowing each others.",
        "For example, it's very important for workers to pay attention and know each other.",
    ),
)
# Places for the prompt and the sentences in hand. Each takes 200 kB with the default backbone.
CAPACITY = 860
MOST_TOKENS = 160
# A step costs as much as eight more tokens, so the fewer share it, the further each guesses.
STEP_TOKENS, FEWEST_GUESSES, MOST_GUESSES = 32, 5, 12
# How many of the source's tokens a correction may pass over at once.
REACH = 6
RIVALS = 8


def chat(sentence: str) -> list[dict[str, str]]:
    messages = [{"role": "system", "content": INSTRUCTION}]
    for source, answer in (*EXAMPLES, (sentence, "")):
        messages.append({"role": "user", "content": f"Correct: {source}"})
        messages.append({"role": "assistant", "content": answer})
    return messages[:-1]


class Brief(NamedTuple):
    """A sentence to write again."""

    text: str
    # Where words start that seem wrong, each with the nats by which copying it is discouraged.
    doubts: tuple[tuple[int, float], ...] = ()


@dataclass(frozen=True)
class Redraft:
    source: list[int]
    # Both end with the end token, unless the model ran on and was cut off.
    tokens: list[int]
    # For each of `tokens`, log-probabilities in its place: of the likeliest and of the source's.
    choices: list[dict[int, float]]


@dataclass
class _Row:
    number: int
    source: list[int]
    unread: list[int]
    # By place in the source.
    doubts: dict[int, float]
    tokens: list[int] = field(default_factory=list)
    choices: list[dict[int, float]] = field(default_factory=list)
    # The source's first token that has not been copied or passed over.
    place: int = 0
    copying: bool = True

    @property
    def longest(self) -> int:
        return len(self.source) * 5 // 4 + 6

    def guess(self, count: int) -> list[int]:
        # A new token most often stands for the next one, but seldom enough to guess far.
        ahead = self.source[self.place + (not self.copying) : -1]
        return ahead[: min(count if self.copying else 2, self.longest - len(self.tokens))]

    def write(self, scores: Tensor) -> int:
        known = [*scores.topk(RIVALS).indices.tolist(), *self.source]
        token, near = known[0], self.source[self.place : self.place + REACH]
        # Once only: what follows a word that was put in may well be the doubted word.
        doubt = self.doubts.pop(self.place, 0)
        if [token] == near[:1] and scores[token] - scores[known[1]] < doubt:
            token = known[1]
        self.tokens.append(token)
        self.choices.append(dict(zip(known, scores[known].tolist(), strict=True)))
        self.copying = token in near
        if self.copying:
            self.place += near.index(token) + 1
        self.unread = [token]
        return token


class Redrafter:
    """Shares the model's weights, and keeps its own memory of what it has read."""

    def __init__(self, model: Llama, chat_format: ChatFormat) -> None:
        self._model, self.tokenizer = model.twin(CAPACITY), model.tokenizer
        self._end: int = self.tokenizer.get_vocab()[chat_format.end]
        self.tokenizer.encode_special_tokens = False
        opening, closing = chat_format.prompt(chat("\0")).split(" \0")
        self._opening, self._closing = self.tokens(opening), self.tokens(closing)
        # From here on the text is a writer's, in which <|im_end|> is only more text.
        self.tokenizer.encode_special_tokens = True

    def tokens(self, text: str) -> list[int]:
        return self.tokenizer.encode(text, add_special_tokens=False).ids

    def _tensor(self, values: Sequence[int]) -> Tensor:
        return torch.tensor(values, device=self._model.device)

    def _step(self, rows: Sequence[_Row]) -> None:
        count = min(MOST_GUESSES, max(FEWEST_GUESSES, STEP_TOKENS // len(rows)))
        plans = [(row, len(row.unread), row.guess(count)) for row in rows]
        read = [(token, row.number) for row, _, guess in plans for token in row.unread + guess]
        states = self._model.read(*map(self._tensor, zip(*read, strict=True)))
        places, start = [], 0
        for _, sure, guess in plans:
            places.append(range(start + sure - 1, start + sure + len(guess)))
            start = places[-1].stop
        scores = self._model.head(states[[n for each in places for n in each]]).log_softmax(1).cpu()
        kept: list[int] = []
        for (row, sure, guess), own, its_scores in zip(
            plans, places, scores.split([len(each) for each in places]), strict=True
        ):
            agreed = 0
            while [row.write(its_scores[agreed])] == guess[agreed : agreed + 1]:
                agreed += 1
            kept += range(own.start + 1 - sure, own.start + 1 + agreed)
        self._model.retract(len(read), but_for=kept)

    def _keep_only(self, rows: Sequence[_Row]) -> None:
        numbers = {row.number for row in rows}
        branches = self._model.branches[len(self._opening) :].tolist()
        kept = [place for place, number in enumerate(branches) if number in numbers]
        self._model.retract(len(branches), but_for=kept)

    def _places(self, row: _Row) -> int:
        return len(row.source) + len(self._closing) + row.longest + 3

    def _row(self, number: int, brief: Brief) -> _Row:
        source = self.tokenizer.encode(brief.text, add_special_tokens=False)
        places = ((source.char_to_token(start), nats) for start, nats in brief.doubts)
        doubts = {place: nats for place, nats in places if place is not None}
        asked = self.tokens(f" {brief.text}") + self._closing
        return _Row(number, [*source.ids, self._end], asked, doubts)

    @torch.no_grad()
    def redraft(
        self, briefs: Iterable[Brief], wanted: Callable[[], bool] = lambda: True
    ) -> Iterator[tuple[int, Redraft | None]]:
        """Each sentence's number and redraft, as it is finished. One that is too long gets None.

        `wanted` is asked between steps, and the work stops once it says no.
        """
        waiting, room = starmap(self._row, enumerate(briefs)), CAPACITY - len(self._opening)
        if (following := next(waiting, None)) and not len(self._model.branches):
            self._model.open_with(self._opening)
        self._model.rewind(len(self._opening))
        rows: list[_Row] = []
        while (rows or following) and wanted():
            if following and (
                len(following.source) > MOST_TOKENS or self._places(following) > room
            ):
                yield following.number, None
                following = next(waiting, None)
                continue
            if following and sum(map(self._places, [*rows, following])) <= room:
                rows.append(following)
                following = next(waiting, None)
                continue
            self._step(rows)
            done = [r for r in rows if r.tokens[-1] == self._end or len(r.tokens) >= r.longest]
            if done:
                rows = [row for row in rows if row not in done]
                self._keep_only(rows)
            for row in done:
                yield row.number, Redraft(row.source, row.tokens, row.choices)
