"""The equations of Shen, Chen and Xiao, "Diversified Paraphrase Generation with Commonsense
Knowledge Graph". Shapes are named in batches.py; D is the width.

Eq. 1      GraphNetLayer           Eq. 6-7   KeepLayers.context
Eq. 2      KeepLayers.encode       Eq. 8     KeepLayers.choose, and likeliest_source
Eq. 3-4    TwoHopAttention         Eq. 9     KeepLayers.choose, and word_scores
Eq. 5      decoder_step            Eq. 10    Choice.loss

A pretrained backbone does the work of decoder_step and word_scores itself.
"""

from collections.abc import Callable
from dataclasses import dataclass

import torch
from torch import Tensor, nn

from paraphrase_engine.sentences.keep.batches import NONE, ConceptBatch
from paraphrase_engine.sentences.keep.settings import ModelSettings

# The logarithm of "never". Unlike -inf, it leaves a softmax over nothing finite.
NEVER = -1e4
VOCABULARY, ONE_HOP, TWO_HOP = range(3)


def feed_forward(inputs: int, outputs: int) -> nn.Module:
    return nn.Sequential(nn.Linear(inputs, outputs), nn.Tanh())


def masked_softmax(scores: Tensor, present: Tensor) -> Tensor:
    return scores.masked_fill(~present, NEVER).softmax(dim=-1) * present


def attend(states: Tensor, memory: Tensor, present: Tensor) -> Tensor:
    """One line of Eq. 7, and its sum in Eq. 6. [B, T, D] over [B, M, D] gives [B, T, D]."""
    return masked_softmax(states @ memory.mT, present[:, None]) @ memory


def decoder_step(
    lstm: nn.LSTMCell, s: Tensor, cell: Tensor, c: Tensor, y: Tensor
) -> tuple[Tensor, Tensor]:
    """Eq. 5: the next state and cell, from the last context and the last word's embedding."""
    return lstm(torch.cat([c, y], dim=-1), (s, cell))


def likeliest_source(joint: Tensor) -> int:
    """The argmax of Eq. 8, over [3, V] log P(source, token)."""
    return int(joint.logsumexp(dim=-1).argmax())


def word_scores(s: Tensor, words: nn.Embedding, bias: Tensor) -> Tensor:
    """The vocabulary's case of Eq. 9, before its softmax."""
    return nn.functional.linear(s, words.weight, bias)


class GraphNetLayer(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.message = nn.Linear(width, width)
        self.concept = feed_forward(3 * width, width)

    def forward(self, g: Tensor, h: Tensor, edges: Tensor, relations: nn.Embedding) -> Tensor:
        """Eq. 1. As in GraphNet, a message counts for more when its relation suits the sentence."""
        senders, receivers, kinds, _ = edges.clamp(min=0).unbind(-1)
        present = edges[..., :1] != NONE
        suits = torch.sigmoid(h @ relations.weight.T).gather(1, kinds)[..., None] * present
        sent = self.message(g).gather(1, senders[..., None].expand(-1, -1, g.shape[-1]))
        f = suits * torch.tanh(sent + relations(kinds))  # [B, E, D]
        received = f.new_zeros(g.shape).scatter_add(1, receivers[..., None].expand_as(f), f)
        return self.concept(torch.cat([g, h[:, None].expand_as(g), received], dim=-1))


class TwoHopAttention(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.w_r, self.w_q, self.w_k = (nn.Linear(width, width, bias=False) for _ in range(3))
        # Eq. 3 is twice as wide as the state that Eq. 7 multiplies it by.
        self.narrow = nn.Linear(2 * width, width, bias=False)

    def forward(self, e_q: Tensor, e_k: Tensor, r: Tensor, present: Tensor) -> Tensor:
        """[B, N, D] concepts with [B, N, K, D] neighbours and relations give p: [B, N, D]."""
        scores = (self.w_r(r) * torch.tanh(self.w_q(e_q)[:, :, None] + self.w_k(e_k))).sum(-1)
        eta = masked_softmax(scores, present)  # Eq. 4
        return self.narrow(torch.cat([e_q, (eta[..., None] * e_k).sum(2)], dim=-1))  # Eq. 3


@dataclass(frozen=True)
class Memory:
    """What the decoder reads, each part with the mask of its real entries."""

    h: Tensor
    h_present: Tensor
    g: Tensor
    g_present: Tensor
    p: Tensor
    p_present: Tensor
    e_k: Tensor


@dataclass(frozen=True)
class Choice:
    """Log probabilities: of each source [B, T, 3], and of each concept within its own [B, T, C]."""

    gate: Tensor
    concepts: Tensor
    offers: Tensor
    near_count: int

    def loss(self, targets: Tensor) -> tuple[Tensor, Tensor]:
        """Eq. 10 for the gate and the graph, and the source that each target token came from.

        A token that a concept offers comes from that concept's graph, G1 before G2.
        """
        matches = self.offers == targets[..., None]
        is_near = torch.arange(matches.shape[-1], device=matches.device) < self.near_count
        in_near = (matches & is_near).any(-1)
        source = torch.where(in_near, ONE_HOP, matches.any(-1) * TWO_HOP)
        right = matches & (is_near == in_near[..., None])
        pointed = self.concepts.masked_fill(~right, NEVER).logsumexp(-1) * (source != VOCABULARY)
        return -self.gate.gather(-1, source[..., None])[..., 0] - pointed, source

    def by_source(self, vocabulary: Tensor) -> Tensor:
        """Log P(source, token) as [B, T, 3, V], from the vocabulary's log probabilities."""
        tokens = self.offers.clamp(min=0)
        shares = self.concepts.exp() * (self.offers != NONE)
        graphs = [
            torch.zeros_like(vocabulary).scatter_add(-1, tokens[..., part], shares[..., part]).log()
            for part in (slice(self.near_count), slice(self.near_count, None))
        ]
        return torch.stack([vocabulary, *graphs], dim=-2) + self.gate[..., None]


class KeepLayers(nn.Module):
    def __init__(self, settings: ModelSettings) -> None:
        super().__init__()
        width, depth = settings.width, settings.graph_layers
        self.relations = nn.Embedding(len(settings.relations) + 1, width)
        nn.init.normal_(self.relations.weight, std=width**-0.5)
        self.graph_net = nn.ModuleList(GraphNetLayer(width) for _ in range(depth))
        self.sentence = nn.ModuleList(feed_forward(width, width) for _ in range(depth - 1))
        self.two_hop = TwoHopAttention(width)
        self.combine = feed_forward(3 * width, width)
        self.gate = nn.Sequential(feed_forward(width, width), nn.Linear(width, 3))

    def encode(
        self, h: Tensor, present: Tensor, concepts: ConceptBatch, embed: Callable[[Tensor], Tensor]
    ) -> Memory:
        """Section 3.2. `embed` turns a concept's [..., L] tokens into its [..., D] embedding."""
        e_q, e_k = embed(concepts.near), embed(concepts.far)
        g, sentence = e_q, h[torch.arange(len(h)), present.sum(1) - 1]
        for depth, layer in enumerate(self.graph_net):
            if depth:
                linked = (g * concepts.linked[..., None]).sum(1)
                sentence = self.sentence[depth - 1](linked)  # Eq. 2
            g = g + layer(g, sentence, concepts.edges, self.relations)
        far_present = concepts.far[..., 0] != NONE
        p = self.two_hop(e_q, e_k, self.relations(concepts.far_relations), far_present)
        g_present = concepts.near[..., 0] != NONE
        return Memory(h, present, g, g_present, p, far_present.any(-1), e_k.flatten(1, 2))

    def context(self, s: Tensor, memory: Memory) -> Tensor:
        """Eq. 6 and 7, for [B, T, D] decoder states."""
        alpha = attend(s, memory.h, memory.h_present)
        beta = attend(s, memory.g, memory.g_present)
        gamma = attend(s, memory.p, memory.p_present)
        return self.combine(torch.cat([alpha, beta, gamma], dim=-1))

    def choose(
        self,
        s: Tensor,
        memory: Memory,
        offers: Tensor,
        gate_prior: Tensor | float = 0,
        concept_prior: Tensor | float = 0,
    ) -> Choice:
        """Eq. 8 before its argmax, and the two graph cases of Eq. 9."""
        count = memory.g.shape[1]
        scores = torch.cat([s @ memory.g.mT, s @ memory.e_k.mT], dim=-1).float() + concept_prior
        offered = offers != NONE
        near, far = scores.masked_fill(~offered, NEVER).tensor_split([count], dim=-1)
        has_near, has_far = (part.any(-1) for part in offered.tensor_split([count], dim=-1))
        possible = torch.stack([torch.ones_like(has_near), has_near, has_far], dim=-1)
        gate = (self.gate(s).float() + gate_prior).masked_fill(~possible, NEVER).log_softmax(-1)
        concepts = torch.cat([near.log_softmax(-1), far.log_softmax(-1)], dim=-1)
        return Choice(gate, concepts, offers, count)
