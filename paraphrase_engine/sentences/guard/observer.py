"""What the frozen models make of a pair, token by token."""

from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from paraphrase_engine.corrections.detector import Detector, Fault
from paraphrase_engine.inference.entailment import Entailment, Reading
from paraphrase_engine.sentences.guard.pairs import Pair, token_spans

# The layers that are read, as shares of the entailment model's depth.
DEPTHS = (1 / 3, 1 / 2, 2 / 3, 5 / 6, 1)


class Observation(NamedTuple):
    # (tokens, 2, layers, width): each sentence as the premise, and as the hypothesis.
    source: Tensor
    rewrite: Tensor
    # (2, 2): from the source to the rewrite and back, the log-odds of entailment and contradiction.
    verdicts: Tensor
    # (tokens, faults): the detector's log-odds, or NaN without one.
    source_faults: Tensor
    rewrite_faults: Tensor


def _by_token(reading: Reading, side: int, text: str) -> Tensor:
    """The mean state of each token's pieces."""
    encoding = reading.encoding
    ends = torch.tensor([end for _, end in encoding.offsets])
    on_side = torch.tensor([each == side for each in encoding.sequence_ids])
    spans = torch.tensor([(span.start, span.end) for span in token_spans(text)]).view(-1, 2)
    owns = on_side & (spans[:, :1] < ends) & (ends <= spans[:, 1:])
    return torch.tensordot(functional.normalize(owns.float(), p=1), reading.states.cpu(), 1)


class Observer:
    def __init__(self, entailment: Entailment, detector: Detector | None) -> None:
        self._entailment, self._detector = entailment, detector
        depth = len(entailment.network.layers) if entailment.network else 0
        self._layers = [round(share * depth) for share in DEPTHS]

    def _faults(self, text: str) -> Tensor:
        if self._detector is None:
            return torch.full((len(token_spans(text)), len(Fault)), torch.nan)
        return torch.tensor(self._detector.faults_in(text))

    @torch.no_grad()
    def observe(self, pair: Pair) -> Observation:
        both = [(pair.source, pair.rewrite), (pair.rewrite, pair.source)]
        there, back = self._entailment.read(both, self._layers)
        labels = ("entailment", "contradiction")
        return Observation(
            torch.stack([_by_token(there, 0, pair.source), _by_token(back, 1, pair.source)], 1),
            torch.stack([_by_token(back, 0, pair.rewrite), _by_token(there, 1, pair.rewrite)], 1),
            torch.tensor([[each.log_odds[label] for label in labels] for each in (there, back)]),
            self._faults(pair.source),
            self._faults(pair.rewrite),
        )
