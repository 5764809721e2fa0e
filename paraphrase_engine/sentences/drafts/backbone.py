"""The pretrained backbone: a frozen chat model, prompted to paraphrase."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import torch
from torch import Tensor

from paraphrase_engine.inference.chat import ChatFormat
from paraphrase_engine.inference.devices import Backend
from paraphrase_engine.inference.networks.llama import CAPACITY, Llama

MAX_TOKENS = 200
INSTRUCTION = (
    "You paraphrase sentences. Say exactly the same thing in different words, in clear and "
    "correct English. Add nothing and leave nothing out."
)
# The second shows that an order is reworded, not obeyed; the third, that mistakes are mended.
EXAMPLES = (
    (
        "Many people think that living in a big city is more convenient because there are a lot "
        "of shops.",
        "Because shops are plentiful, many people believe that life in a large city is more "
        "convenient.",
    ),
    (
        "Tell me why you did not finish the report on Monday.",
        "Explain to me why you did not complete the report on Monday.",
    ),
    (
        "If we want to keep healthy, we should do exercise and it may also makes us happy.",
        "We should exercise in order to stay healthy, and doing so may also bring us happiness.",
    ),
)


def chat(sentence: str, examples: Sequence[tuple[str, str]] = EXAMPLES) -> list[dict[str, str]]:
    messages = [{"role": "system", "content": INSTRUCTION}]
    for source, answer in examples:
        messages.append({"role": "user", "content": f"Paraphrase: {source}"})
        messages.append({"role": "assistant", "content": answer})
    return [*messages, {"role": "user", "content": f"Paraphrase: {sentence}"}]


class Backbone:
    def __init__(self, folder: Path, backend: Backend) -> None:
        chat_format = ChatFormat(folder)
        self.model = Llama(folder, backend)
        self.device, self._tokenizer = self.model.device, self.model.tokenizer
        self.end: int = self._tokenizer.get_vocab()[chat_format.end]
        self.spell = lru_cache(maxsize=50_000)(lambda concept: self.tokens(f" {concept}"))
        self._tokenizer.encode_special_tokens = False
        self.opening, self.closing = map(self.tokens, chat_format.prompt(chat("\0")).split(" \0"))
        # From here on the text is a writer's, in which <|im_end|> is only more text.
        self._tokenizer.encode_special_tokens = True
        self.model.open_with(self.opening)

    def tokens(self, text: str) -> list[int]:
        return self._tokenizer.encode(text, add_special_tokens=False).ids

    def text(self, tokens: Sequence[int]) -> str:
        return self._tokenizer.decode(tokens, skip_special_tokens=False)

    @property
    def room(self) -> int:
        """How many more tokens can be read."""
        return CAPACITY - len(self.model.branches)

    def read(self, tokens: Sequence[int], branches: Sequence[int] | None = None) -> Tensor:
        rows = None if branches is None else torch.tensor(branches, device=self.device)
        return self.model.read(torch.tensor(tokens, device=self.device), rows)

    def begin(self, sentence: str) -> tuple[Tensor, Tensor]:
        """Start on a sentence. Returns its states H, and the state before the first output."""
        self.model.rewind(len(self.opening))
        states = self.read(self.tokens(f" {sentence}") + self.closing)
        return states[: -len(self.closing)], states[-1:]

    def vocabulary(self, states: Tensor) -> Tensor:
        return self.model.head(states).log_softmax(dim=-1)
