"""KEEP over a frozen pretrained model, which supplies H, s and the vocabulary's distribution.

The gate and the concepts' scores start from the backbone's own probabilities, and the layers
learn what to add. So a few thousand pairs are enough, and the wording stays fluent.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import networkx as nx
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from paraphrase_engine.english.analysis import analyse
from paraphrase_engine.english.spans import plain
from paraphrase_engine.sentences.keep.batches import NONE, ConceptBatch
from paraphrase_engine.sentences.keep.layers import NEVER, Choice, KeepLayers, Memory, feed_forward
from paraphrase_engine.sentences.keep.retrieval import KnowledgeGraph, retrieve
from paraphrase_engine.sentences.keep.settings import ModelSettings

# Slows the learning from the backbone's wide states, which could learn every sentence by heart.
WIDE_SCALE = 0.05


@dataclass(frozen=True)
class Prior:
    """The backbone's log probabilities, shared out among the sources and the concepts."""

    offers: Tensor  # [T, C]
    concepts: Tensor  # [T, C] a token that several concepts offer is split between them
    undivided: Tensor  # [T, C]
    rest: Tensor  # [T, 1] all that no concept offers


def share_out(vocabulary: Tensor, offers: Tensor, near_count: int) -> tuple[Prior, Tensor]:
    """Give each token of [T, V] to one source. Also returns what is left to the vocabulary."""
    counts = torch.zeros_like(vocabulary)
    kept, parts = [], []
    for part in offers.tensor_split([near_count], dim=-1):
        tokens = part.clamp(min=0)
        free = (part != NONE) & (counts.gather(-1, tokens) == 0)
        counts.scatter_add_(-1, tokens, free.float())
        shares = vocabulary.gather(-1, tokens) - counts.gather(-1, tokens).log()
        kept.append(part.masked_fill(~free, NONE))
        parts.append(shares.masked_fill(~free, NEVER))
    rest = vocabulary.masked_fill(counts > 0, NEVER)
    total = rest.logsumexp(-1, keepdim=True)
    undivided = vocabulary.gather(-1, offers.clamp(min=0)).masked_fill(offers == NONE, NEVER)
    return Prior(torch.cat(kept, -1), torch.cat(parts, -1), undivided, total), rest - total


class Support(nn.Module):
    """Scores a concept by how much the backbone wants to write it, or one of its neighbours.

    When the backbone is about to copy "important", that is the moment for "significant".
    """

    def __init__(self, settings: ModelSettings) -> None:
        super().__init__()
        self.relations = len(settings.relations) + 1
        self.score = nn.Sequential(feed_forward(self.relations + 3, 32), nn.Linear(32, 1))

    def forward(self, concepts: ConceptBatch, prior: Prior) -> Tensor:
        (n, k), linked = concepts.far_relations.shape[1:], concepts.linked[0]
        senders, receivers, relations, ranks = concepts.edges[0, concepts.edges[0, :, 0] != NONE].T
        links = prior.rest.new_zeros(self.relations, n, n)
        links[relations, senders, receivers] = 1 / (1 + ranks)
        near = (prior.undivided[:, :n].exp() @ links).permute(1, 2, 0)  # [T, N, relations]
        far = near.sum(-1)[..., None, None] * F.one_hot(concepts.far_relations[0], self.relations)
        support = torch.cat([near, far.flatten(1, 2)], dim=1).log()
        logs = torch.cat([support, prior.undivided[..., None]], dim=-1).clamp(min=-15) / 5 + 1
        hops = torch.stack([F.pad(linked, (0, n * k)), torch.arange(n + n * k).to(ranks) >= n], -1)
        return self.score(torch.cat([logs, hops.expand(len(logs), -1, -1)], dim=-1))[..., 0]


@dataclass(frozen=True)
class Lesson:
    """A sentence and its paraphrases, end to end, as the frozen backbone read them."""

    h: Tensor
    s: Tensor
    targets: Tensor
    concepts: ConceptBatch
    prior: Prior


class PretrainedKeep(nn.Module):
    def __init__(
        self, settings: ModelSettings, backbone_width: int, embed: Callable[[Tensor], Tensor]
    ) -> None:
        super().__init__()
        self.settings = settings
        self._embed = embed
        self.narrow_h, self.narrow_s, self.narrow_e = (
            nn.Linear(backbone_width, settings.width) for _ in range(3)
        )
        self.dropout = nn.Dropout(settings.dropout)
        self.keep = KeepLayers(settings)
        self.support = Support(settings)
        self.strength = nn.Parameter(torch.full((settings.width,), 0.1))

    def retrieve(self, sentence: str, graph: KnowledgeGraph) -> nx.DiGraph:
        # Elsewhere in a rewrite, the first word would have no capital.
        if not any(word.is_name for word in analyse(plain(sentence)).words[:1]):
            sentence = sentence[:1].lower() + sentence[1:]
        return retrieve(sentence, graph, self.settings.one_hop, self.settings.two_hop)

    def _narrow(self, layer: nn.Module, wide: Tensor) -> Tensor:
        normed = F.rms_norm(wide.float(), wide.shape[-1:]) * WIDE_SCALE
        return torch.tanh(layer(self.dropout(normed)))

    def _embed_concepts(self, tokens: Tensor) -> Tensor:
        distinct, places = tokens.clamp(min=0).unique(return_inverse=True)
        present = (tokens != NONE)[..., None]
        vectors = F.embedding(places, self._narrow(self.narrow_e, self._embed(distinct)))
        return (vectors * present).sum(-2) / present.sum(-2).clamp(min=1)

    def encode(self, states: Tensor, concepts: ConceptBatch) -> Memory:
        h = self._narrow(self.narrow_h, states)[None]
        present = torch.ones(h.shape[:2], dtype=torch.bool, device=h.device)
        return self.keep.encode(h, present, concepts, self._embed_concepts)

    def choose(
        self, states: Tensor, memory: Memory, concepts: ConceptBatch, prior: Prior
    ) -> Choice:
        s = self._narrow(self.narrow_s, states)[None]
        s = (s + self.keep.context(s, memory)) * self.strength
        scores = prior.concepts + self.support(concepts, prior)
        parts = (prior.rest, *scores.tensor_split([concepts.near.shape[1]], dim=-1))
        gate = torch.stack([part.logsumexp(-1) for part in parts], dim=-1)
        return self.keep.choose(s, memory, prior.offers[None], gate, scores)

    def loss(self, lessons: Sequence[Lesson]) -> Tensor:
        """Eq. 10, less the vocabulary's term, which is frozen."""
        losses = []
        for lesson in lessons:
            memory = self.encode(lesson.h, lesson.concepts)
            choice = self.choose(lesson.s, memory, lesson.concepts, lesson.prior)
            losses.append(choice.loss(lesson.targets[None])[0])
        return torch.cat(losses, dim=1).mean()
