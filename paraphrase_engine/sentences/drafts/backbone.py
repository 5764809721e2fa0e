"""The pretrained backbone: a frozen chat model, prompted to paraphrase, and perhaps adapted."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import torch
from torch import Tensor

from paraphrase_engine.errors import InputError
from paraphrase_engine.inference.chat import ChatFormat
from paraphrase_engine.inference.devices import Backend
from paraphrase_engine.inference.networks.llama import CAPACITY, Llama
from paraphrase_engine.sentences.briefs import Brief, Style
from paraphrase_engine.sentences.drafts.prompt import chat

MAX_TOKENS = 200


class Backbone:
    def __init__(self, folder: Path, backend: Backend) -> None:
        chat_format = ChatFormat(folder)
        self.model = Llama(folder, backend)
        self.device, self._tokenizer = self.model.device, self.model.tokenizer
        self.end: int = self._tokenizer.get_vocab()[chat_format.end]
        self.spell = lru_cache(maxsize=50_000)(lambda concept: self.tokens(f" {concept}"))
        self._tokenizer.encode_special_tokens = False
        self.openings: dict[Style, list[int]] = {}
        for style in Style:
            prompt = chat_format.prompt(chat(Brief("\0", style)))
            self.openings[style], self.closing = map(self.tokens, prompt.split(" \0"))
        # From here on the text is a writer's, in which <|im_end|> is only more text.
        self._tokenizer.encode_special_tokens = True
        self._style = Style.SAME
        self.model.open_with(self.openings[self._style])
        # They read what follows an opening. The corrector shares the model, but not these.
        self.blocks, self.adapter_digest = self.model.blocks, ""

    def tokens(self, text: str) -> list[int]:
        return self._tokenizer.encode(text, add_special_tokens=False).ids

    def text(self, tokens: Sequence[int]) -> str:
        return self._tokenizer.decode(tokens, skip_special_tokens=False)

    def check_pair(self, *sentences: str) -> None:
        """For training."""
        if max(len(self.tokens(each)) for each in sentences) > MAX_TOKENS:
            raise InputError(
                f'The pair that begins "{sentences[0][:40]}" has over {MAX_TOKENS} tokens.'
            )

    @property
    def room(self) -> int:
        """How many more tokens can be read."""
        return CAPACITY - len(self.model.branches)

    def read(self, tokens: Sequence[int], branches: Sequence[int] | None = None) -> Tensor:
        rows = None if branches is None else torch.tensor(branches, device=self.device)
        return self.model.read(torch.tensor(tokens, device=self.device), rows, blocks=self.blocks)

    def open(self, style: Style) -> None:
        """Forget all but the instruction and the examples."""
        if style != self._style:
            self.model.open_with(self.openings[style])
            self._style = style
        self.model.rewind(len(self.openings[style]))

    def begin(self, sentence: str, style: Style = Style.SAME) -> tuple[Tensor, Tensor]:
        """Start on a sentence. Returns its states H, and the state before the first output."""
        self.open(style)
        states = self.read(self.tokens(f" {sentence}") + self.closing)
        return states[: -len(self.closing)], states[-1:]

    def vocabulary(self, states: Tensor) -> Tensor:
        return self.model.head(states).log_softmax(dim=-1)
