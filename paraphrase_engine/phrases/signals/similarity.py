"""How close in meaning a changed text stays to its original."""

from collections.abc import Sequence
from pathlib import Path

import torch
from torch.nn import functional

from paraphrase_engine.inference.devices import Backend
from paraphrase_engine.inference.networks.bert import Bert
from paraphrase_engine.phrases.signals.names import Signals

MOST_TOKENS = 120


class Similarity:
    """A sentence-embedding model with mean pooling."""

    def __init__(self, folder: Path, backend: Backend) -> None:
        self.bert = Bert(folder, backend)
        self.bert.tokenizer.enable_truncation(MOST_TOKENS)

    def compare(self, original: str, changed: Sequence[str]) -> list[Signals]:
        ids = [self.bert.tokenizer.encode(text).ids for text in (original, *changed)]
        vectors = functional.normalize(torch.stack([s.mean(0) for s in self.bert.encode_each(ids)]))
        return [{"cosine": cosine} for cosine in (vectors[1:] @ vectors[0]).tolist()]
