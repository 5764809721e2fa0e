"""The two pretrained models that the coach reads meaning with."""

from collections.abc import Mapping, Sequence

import numpy as np
import torch
from torch.nn import functional

from paraphrase_engine.coach.reader import Inference
from paraphrase_engine.inference.devices import Backend
from paraphrase_engine.inference.entailment import Entailment
from paraphrase_engine.inference.networks.bert import Bert
from paraphrase_engine.inference.snapshots import Snapshot

MOST_TOKENS = 256


class Models:
    def __init__(self, snapshots: Mapping[str, Snapshot], backend: Backend) -> None:
        self._bert = Bert(snapshots["similarity"].folder, backend)
        self._bert.tokenizer.enable_truncation(MOST_TOKENS)
        self._entailment = Entailment(snapshots["entailment"].folder, backend, MOST_TOKENS)

    @torch.no_grad()
    def embed(self, texts: Sequence[str]) -> np.ndarray:
        states = self._bert.encode_each([self._bert.tokenizer.encode(text).ids for text in texts])
        return functional.normalize(torch.stack([each.mean(0) for each in states])).cpu().numpy()

    def infer(self, premise: str, hypothesis: str) -> Inference:
        return Inference(**self._entailment.compare(premise, [hypothesis])[0])
