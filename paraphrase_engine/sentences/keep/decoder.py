"""Decodes k different outputs side by side, for either backbone."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from paraphrase_engine.sentences.keep.batches import NONE
from paraphrase_engine.sentences.keep.layers import likeliest_source

SHORTLIST = 30
# Words that every output needs would otherwise become too dear for the last ones.
MOST_PENALTIES = 2


@dataclass(frozen=True)
class Diversity:
    """Penalties, in log probability, for repeating three tokens of the source or of an output."""

    source_penalties: tuple[float, ...]  # taken in turn by the outputs
    sibling_penalty: float
    temperature: float


def shortlist(vocabulary: Tensor, offers: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """The S tokens worth weighing: each row's likeliest, and those that concepts offer.

    Returns them, their log probabilities [..., S], and the offers as places among them.
    """
    likeliest = vocabulary.topk(min(SHORTLIST, vocabulary.shape[-1])).indices
    tokens = torch.cat([likeliest.flatten(), offers[offers != NONE]]).unique()
    places = torch.searchsorted(tokens, offers.contiguous()).masked_fill(offers == NONE, NONE)
    return tokens, vocabulary[..., tokens], places


class Decoding:
    def __init__(
        self,
        source: Sequence[int],
        k: int,
        end: int,
        diversity: Diversity,
        may_vary: Callable[[int], bool] = lambda token: True,
        seed: int = 0,
    ) -> None:
        self.k, self.end, self.diversity, self.may_vary = k, end, diversity, may_vary
        self.start_again()
        self.random = torch.Generator().manual_seed(seed)
        self.in_source: dict[tuple[int, ...], Counter[int]] = defaultdict(Counter)
        self.in_outputs: dict[tuple[int, ...], Counter[int]] = defaultdict(Counter)
        for place in range(2, len(source)):
            if may_vary(source[place]):
                self.in_source[tuple(source[place - 2 : place])][source[place]] = 1

    def start_again(self) -> None:
        """Begin k more outputs, which will differ from the earlier ones too."""
        self.rows: list[list[int]] = [[] for _ in range(self.k)]
        self.gate_counts = [[0, 0, 0] for _ in range(self.k)]
        self.unfinished = list(range(self.k))

    def extend(self, numbers: Sequence[int], tokens: Tensor, scores: Tensor) -> None:
        """Add one of S tokens to each of these rows, by log P(source, token): [rows, 3, S]."""
        names = tokens.tolist()
        columns = {token: column for column, token in enumerate(names)}
        penalties = self.diversity.source_penalties
        for number, joint in zip(numbers, scores, strict=True):
            row = self.rows[number]
            last = tuple(row[-2:])
            for repeats, penalty in (
                (self.in_source[last], penalties[number % len(penalties)]),
                (self.in_outputs[last], self.diversity.sibling_penalty),
            ):
                for token, count in repeats.items():
                    if token in columns:
                        joint[:, columns[token]] -= penalty * min(count, MOST_PENALTIES)
            source = likeliest_source(joint)
            token = names[self._draw(joint[source])]
            if token != self.end and (not row or self.may_vary(token)):
                self.in_outputs[last][token] += 1
            row.append(token)
            self.gate_counts[number][source] += 1
        self.unfinished = [n for n in self.unfinished if self.rows[n][-1:] != [self.end]]

    def _draw(self, scores: Tensor) -> int:
        if not self.diversity.temperature:
            return int(scores.argmax())
        chances = (scores / self.diversity.temperature).softmax(dim=0)
        return int(torch.multinomial(chances, 1, generator=self.random))
