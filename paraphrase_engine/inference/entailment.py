"""Whether one text entails another, by a model that was trained on natural-language inference."""

from collections.abc import Callable, Sequence
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from paraphrase_engine.errors import InputError
from paraphrase_engine.inference.devices import Backend
from paraphrase_engine.inference.networks.bert import Bert
from paraphrase_engine.inference.networks.checkpoint import read_config
from paraphrase_engine.inference.networks.deberta import Deberta, is_deberta_v3

Pairs = Sequence[tuple[str, str]]
# (premise, hypothesis) pairs -> (pairs, labels) logits.
Classifier = Callable[[Pairs], Tensor]


def _first_states(network: Bert | Deberta, most_tokens: int) -> Callable[[Pairs], Tensor]:
    network.tokenizer.enable_truncation(most_tokens)

    def read(pairs: Pairs) -> Tensor:
        ids = [network.tokenizer.encode(*pair).ids for pair in pairs]
        return torch.stack([states[0] for states in network.encode_each(ids)])

    return read


def _roberta(folder: Path, backend: Backend, most_tokens: int) -> Classifier:
    network = Bert(folder, backend)
    read = _first_states(network, most_tokens)
    dense, out = map(network.checkpoint.linear, ("classifier.dense", "classifier.out_proj"))
    return lambda pairs: out(dense(read(pairs)).tanh())


def _deberta(folder: Path, backend: Backend, most_tokens: int) -> Classifier:
    network = Deberta(folder, backend)
    read = _first_states(network, most_tokens)
    dense, out = (
        [network.checkpoint.tensor(f"{name}.{part}") for part in ("weight", "bias")]
        for name in ("pooler.dense", "classifier")
    )
    linear = functional.linear
    return lambda pairs: linear(functional.gelu(linear(read(pairs), *dense)), *out)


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
        if config["model_type"] == "roberta":
            self._classify = _roberta(folder, backend, most_tokens)
        elif is_deberta_v3(config):
            self._classify = _deberta(folder, backend, most_tokens)
        else:
            self._classify = _any_other(folder, backend, most_tokens)

    @torch.no_grad()
    def _chances(self, pairs: Pairs) -> Tensor:
        return self._classify(pairs).softmax(1)

    def both_ways(self, first: str, second: str) -> float:
        """The lower of the two probabilities of entailment."""
        chances = self._chances([(first, second), (second, first)])
        return float(chances[:, self._labels["entailment"]].min())

    def compare(self, original: str, changed: Sequence[str]) -> list[dict[str, float]]:
        """Log-odds that the original entails, and that it contradicts, each changed text."""
        return self._log_odds([(original, text) for text in changed])

    def compare_back(self, original: str, changed: Sequence[str]) -> list[dict[str, float]]:
        return self._log_odds([(text, original) for text in changed])

    def _log_odds(self, pairs: Pairs) -> list[dict[str, float]]:
        return [
            {name: row[self._labels[name]] for name in ("entailment", "contradiction")}
            for row in self._chances(pairs).logit(1e-6).tolist()
        ]
