"""Two ways to choose the LSTM's k outputs for each of B sentences.

`extend` takes S tokens and log P(source, token) as [B, k, 3, S]. It returns, for each of the
B × k rows, the row whose state it continues.
"""

import torch
from torch import Tensor

from paraphrase_engine.sentences.keep.decoder import Decoding, Diversity
from paraphrase_engine.sentences.keep.words import END

DIVERSITY = Diversity(source_penalties=(0.0,), sibling_penalty=1.0, temperature=0.0)


class SideBySide:
    """The gate picks a source, and that source its best token. Outputs avoid each other."""

    def __init__(self, sentences: int, k: int, device: torch.device) -> None:
        self._decodings = [Decoding([], k, END, DIVERSITY) for _ in range(sentences)]
        self.before = torch.full((sentences, k, 1), END, device=device)
        self.finished = False

    def extend(self, tokens: Tensor, scores: Tensor) -> Tensor:
        for decoding, rows in zip(self._decodings, scores.cpu(), strict=True):
            decoding.extend(decoding.unfinished, tokens, rows[decoding.unfinished])
        self.finished = not any(decoding.unfinished for decoding in self._decodings)
        latest = self.before.new_tensor([[row[-1] for row in found] for found in self.outputs()])
        self.before = torch.cat([self.before, latest[..., None]], dim=-1)
        return torch.arange(latest.numel(), device=latest.device)

    def outputs(self) -> list[list[list[int]]]:
        return [decoding.rows for decoding in self._decodings]


class Beams:
    """Beam search over the three sources' summed probabilities, by the mean for each token."""

    def __init__(self, sentences: int, k: int, device: torch.device) -> None:
        self.before = torch.full((sentences, k, 1), END, device=device)
        # The rows start alike, so only the first counts.
        self._totals = torch.full((sentences, k), -torch.inf, device=device)
        self._totals[:, 0] = 0
        self._ended = torch.zeros_like(self._totals, dtype=torch.bool)
        self.finished = False

    def extend(self, tokens: Tensor, scores: Tensor) -> Tensor:
        sentences, k, _ = self.before.shape
        # An ended row has one continuation, which costs nothing.
        stay = torch.full(tokens.shape, -torch.inf, device=tokens.device)
        stay[0] = 0
        steps = torch.where(self._ended[..., None], stay, scores.logsumexp(dim=2))
        totals = self._totals[..., None] + steps
        lengths = (self.before != END).sum(-1, keepdim=True) + 1
        best = (totals / lengths).flatten(1).topk(k).indices
        parents = best // len(tokens)
        latest = tokens[best % len(tokens)].masked_fill(self._ended.gather(1, parents), END)
        self._totals, self._ended = totals.flatten(1).gather(1, best), latest == END
        self.finished = bool(self._ended.all())
        rows = (parents + k * torch.arange(sentences, device=best.device)[:, None]).flatten()
        kept = self.before.flatten(0, 1)[rows].view_as(self.before)
        self.before = torch.cat([kept, latest[..., None]], dim=-1)
        return rows

    def outputs(self) -> list[list[list[int]]]:
        return self.before.tolist()
