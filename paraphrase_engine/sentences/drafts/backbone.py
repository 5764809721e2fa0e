"""The pretrained backbone: a frozen chat model, prompted to paraphrase."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import torch
from torch import Tensor
from transformers import AutoTokenizer

from paraphrase_engine.inference.int8 import best_device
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
    def __init__(self, folder: Path) -> None:
        self.device = best_device()
        self.tokenizer = AutoTokenizer.from_pretrained(folder)
        self.model = Llama(folder, self.device)
        self.end = self.tokenizer.eos_token_id
        self.spell = lru_cache(maxsize=50_000)(lambda concept: self.tokens(f" {concept}"))
        prompt = self.tokenizer.apply_chat_template(
            chat("\0"), tokenize=False, add_generation_prompt=True
        )
        self.opening, self.closing = (
            self.tokenizer.encode(part, add_special_tokens=False) for part in prompt.split(" \0")
        )
        self.read(self.opening)

    def tokens(self, text: str) -> list[int]:
        """A writer's text, in which a control token such as <|im_end|> is only more text."""
        return self.tokenizer.encode(text, add_special_tokens=False, split_special_tokens=True)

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
