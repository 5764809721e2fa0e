"""Two judges of whether a changed text still means what it did."""

from collections.abc import Sequence
from pathlib import Path

import torch
from torch.nn import functional

from paraphrase_engine.errors import InputError
from paraphrase_engine.inference.networks.bert import Bert
from paraphrase_engine.inference.networks.checkpoint import Precision
from paraphrase_engine.phrases.signals.names import Signals

_MOST_TOKENS = 120


class Similarity:
    """A sentence-embedding model with mean pooling."""

    def __init__(self, folder: Path, precision: Precision) -> None:
        self.bert = Bert(folder, precision)
        self.bert.tokenizer.enable_truncation(_MOST_TOKENS)

    def compare(self, original: str, changed: Sequence[str]) -> list[Signals]:
        ids = [self.bert.tokenizer.encode(text).ids for text in (original, *changed)]
        vectors = functional.normalize(torch.stack([s.mean(0) for s in self.bert.encode_each(ids)]))
        return [{"cosine": cosine} for cosine in (vectors[1:] @ vectors[0]).tolist()]


class Entailment:
    """A RoBERTa model that was trained on natural-language inference."""

    def __init__(self, folder: Path, precision: Precision) -> None:
        self.bert = Bert(folder, precision)
        self.bert.tokenizer.enable_truncation(_MOST_TOKENS)
        file = self.bert.checkpoint
        self._labels = {name.lower(): int(n) for n, name in file.config.get("id2label", {}).items()}
        if "entailment" not in self._labels or "classifier.dense.weight" not in file:
            raise InputError(f"The model in {folder} is not a RoBERTa entailment model.")
        self._dense, self._out = file.linear("classifier.dense"), file.linear("classifier.out_proj")

    def compare(self, original: str, changed: Sequence[str]) -> list[Signals]:
        """Log-odds that the original entails, and that it contradicts, each changed text."""
        return self._judge([(original, text) for text in changed])

    def compare_back(self, original: str, changed: Sequence[str]) -> list[Signals]:
        return self._judge([(text, original) for text in changed])

    def _judge(self, pairs: list[tuple[str, str]]) -> list[Signals]:
        ids = [self.bert.tokenizer.encode(*pair).ids for pair in pairs]
        firsts = torch.stack([states[0] for states in self.bert.encode_each(ids)])
        odds = self._out(self._dense(firsts).tanh()).softmax(1).logit(1e-6).tolist()
        return [
            {name: row[self._labels[name]] for name in ("entailment", "contradiction")}
            for row in odds
        ]
