"""Whether one text entails another, by a model that was trained on natural-language inference."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from tokenizers import Encoding
from torch import Tensor
from torch.nn import functional

from paraphrase_engine.errors import InputError
from paraphrase_engine.inference.devices import Backend
from paraphrase_engine.inference.networks.bert import Bert
from paraphrase_engine.inference.networks.checkpoint import Layer, read_config
from paraphrase_engine.inference.networks.deberta import Deberta, is_deberta_v3

Pairs = Sequence[tuple[str, str]]
# (premise, hypothesis) pairs -> (pairs, labels) logits.
Classifier = Callable[[Pairs], Tensor]


@dataclass(frozen=True)
class Reading:
    """What a model made of one pair."""

    encoding: Encoding
    # (tokens, layers, width)
    states: Tensor
    # By label, in lower case.
    log_odds: dict[str, float]


def _roberta_head(network: Bert) -> Layer:
    dense, out = map(network.checkpoint.linear, ("classifier.dense", "classifier.out_proj"))
    return lambda first: out(dense(first).tanh())


def _deberta_head(network: Deberta) -> Layer:
    dense, out = (
        [network.checkpoint.tensor(f"{name}.{part}") for part in ("weight", "bias")]
        for name in ("pooler.dense", "classifier")
    )
    linear = functional.linear
    return lambda first: linear(functional.gelu(linear(first, *dense)), *out)


def _any_other(folder: Path, backend: Backend, most_tokens: int) -> Classifier:
    """Not converted, so it is slower to load and to run."""
    from transformers import AutoModelForSequenceClassification, AutoTokenizer
    from transformers.utils import logging

    logging.disable_progress_bar()
    tokenizer = AutoTokenizer.from_pretrained(folder, split_special_tokens=True)
    model = AutoModelForSequenceClassification.from_pretrained(folder).to(backend.device).eval()
    # Four times as fast as float32, where the processor has it.
    if backend.is_cpu and torch.cpu.get_capabilities().get("avx512_bf16"):
        model.bfloat16()

    def classify(pairs: Pairs) -> Tensor:
        sides = map(list, zip(*pairs, strict=True))
        options = {"padding": True, "truncation": True, "max_length": most_tokens}
        inputs = tokenizer(*sides, **options, return_tensors="pt")
        return model(**inputs.to(backend.device)).logits.float()

    return classify


class Entailment:
    def __init__(self, folder: Path, backend: Backend, most_tokens: int = 512) -> None:
        config = read_config(folder)
        self._labels = {name.lower(): int(n) for n, name in config.get("id2label", {}).items()}
        if "entailment" not in self._labels:
            raise InputError(f"The model in {folder} is not an entailment model.")
        # None for a kind of model that is not converted, and so cannot `read`.
        self.network: Bert | Deberta | None = None
        if config["model_type"] == "roberta":
            self.network = Bert(folder, backend)
            self._head = _roberta_head(self.network)
        elif is_deberta_v3(config):
            self.network = Deberta(folder, backend)
            self._head = _deberta_head(self.network)
        else:
            self._classify = _any_other(folder, backend, most_tokens)
        if self.network:
            self.network.tokenizer.enable_truncation(most_tokens)

    def _pass(
        self, pairs: Pairs, layers: Sequence[int]
    ) -> tuple[list[Encoding], list[Tensor], Tensor]:
        if self.network is None:
            raise InputError("The entailment model must be a RoBERTa or a DeBERTa v3.")
        encodings = [self.network.tokenizer.encode(*pair) for pair in pairs]
        found = self.network.encode_each([each.ids for each in encodings], (*layers, -1))
        states = [each.view(len(each), len(layers) + 1, -1) for each in found]
        logits = self._head(torch.stack([each[0, -1] for each in states]))
        return encodings, [each[:, :-1] for each in states], logits

    def read(self, pairs: Pairs, layers: Sequence[int]) -> list[Reading]:
        """The verdict on each pair, and from the same pass the states of some layers."""
        encodings, states, logits = self._pass(pairs, layers)
        rows = logits.softmax(1).logit(1e-6).tolist()
        odds = [{name: row[n] for name, n in self._labels.items()} for row in rows]
        return list(map(Reading, encodings, states, odds))

    @torch.no_grad()
    def _chances(self, pairs: Pairs) -> Tensor:
        return (self._pass(pairs, ())[2] if self.network else self._classify(pairs)).softmax(1)

    def both_ways(self, first: str, second: str) -> float:
        """The lower of the two probabilities of entailment."""
        chances = self._chances([(first, second), (second, first)])
        return float(chances[:, self._labels["entailment"]].min())

    def compare(self, original: str, changed: Sequence[str]) -> list[dict[str, float]]:
        """Log-odds that the original entails, and that it contradicts, each changed text."""
        pairs = [(original, text) for text in changed]
        return [
            {name: row[self._labels[name]] for name in ("entailment", "contradiction")}
            for row in self._chances(pairs).logit(1e-6).tolist()
        ]
