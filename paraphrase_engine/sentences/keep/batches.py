"""Retrieved concepts as padded tensors.

Shapes: B sentences, N concepts in G1, E edges in G1, K two-hop neighbours of each concept,
L tokens in a concept, T decoding steps, and C = N + N × K concepts in all.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields

import networkx as nx
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from paraphrase_engine.sentences.keep.settings import ModelSettings

NONE = -1
CONCEPT_TOKENS = 4


@dataclass(frozen=True)
class ConceptBatch:
    near: Tensor  # [B, N, L] tokens of the concepts in G1
    linked: Tensor  # [B, N] whether each is in V0
    edges: Tensor  # [B, E, 4] from, to, relation, and rank among a concept's neighbours, in G1
    far: Tensor  # [B, N, K, L] tokens of the two-hop concepts
    far_relations: Tensor  # [B, N, K]

    def to(self, device: torch.device) -> "ConceptBatch":
        return ConceptBatch(*(getattr(self, field.name).to(device) for field in fields(self)))

    def offers(self, before: Tensor) -> Tensor:
        """The token each concept would write after each of before's [B, T] tokens: [B, T, C].

        That is its first token or, where the output ends with the concept's beginning, its next.
        So a concept may be several words, or several pieces of one.
        """
        tokens = torch.cat([self.near, self.far.flatten(1, 2)], dim=1)[:, None]  # [B, 1, C, L]
        offered = tokens[..., 0].expand(-1, before.shape[1], -1)
        begun = torch.ones_like(offered, dtype=torch.bool)
        for done in range(1, CONCEPT_TOKENS):
            begun = begun & (before[..., None] == tokens[..., done - 1])
            offered = torch.where(begun & (tokens[..., done] != NONE), tokens[..., done], offered)
            begun = F.pad(begun[:, :-1], (0, 0, 1, 0))
        return offered


def batch_concepts(
    graphs: Sequence[nx.DiGraph], settings: ModelSettings, spell: Callable[[str], Sequence[int]]
) -> ConceptBatch:
    """`spell` gives a concept's tokens. Relation 0 stands for any that the model never saw."""
    relations = {name: number for number, name in enumerate(settings.relations, 1)}
    hops = [dict(graph.nodes(data="hop")) for graph in graphs]
    near_names = [[name for name, hop in found.items() if hop < 2] for found in hops]
    size = (len(graphs), max(1, *map(len, near_names)))
    near = np.full((*size, CONCEPT_TOKENS), NONE)
    far = np.full((*size, max(1, settings.two_hop), CONCEPT_TOKENS), NONE)
    far_relations = np.zeros(far.shape[:-1], dtype=np.int64)
    linked = np.zeros(size, dtype=bool)
    edges: list[list[tuple[int, ...]]] = [[] for _ in graphs]
    for row, (graph, names) in enumerate(zip(graphs, near_names, strict=True)):
        places = {name: place for place, name in enumerate(names)}
        for name, place in places.items():
            tokens = spell(name)[:CONCEPT_TOKENS]
            near[row, place, : len(tokens)] = tokens
            linked[row, place] = hops[row][name] == 0
            for slot, (other, edge) in enumerate(graph.succ[name].items()):
                relation = relations.get(edge["relation"], 0)
                if other in places:
                    ends = place, places[other]
                    edges[row] += [(*ends, relation, slot), (*ends[::-1], relation, slot)]
                else:
                    tokens = spell(other)[:CONCEPT_TOKENS]
                    far[row, place, slot, : len(tokens)] = tokens
                    far_relations[row, place, slot] = relation
    most = max(1, *map(len, edges))
    padded = np.array([found + [(NONE,) * 4] * (most - len(found)) for found in edges])
    return ConceptBatch(*map(torch.from_numpy, (near, linked, padded, far, far_relations)))


def joined(singles: Sequence[ConceptBatch]) -> ConceptBatch:
    """Batches of one sentence each, as one batch."""
    fillers = {"near": NONE, "linked": False, "edges": NONE, "far": NONE, "far_relations": 0}
    return ConceptBatch(
        **{
            part: pad([getattr(single, part)[0] for single in singles], filler)
            for part, filler in fillers.items()
        }
    )


def pad(rows: Sequence[Tensor], value: float = NONE) -> Tensor:
    return torch.nn.utils.rnn.pad_sequence(list(rows), batch_first=True, padding_value=value)
