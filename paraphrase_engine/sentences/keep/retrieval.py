"""Knowledge retrieval (section 3.1): a sentence's concepts, and those one and two hops away."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice
from typing import Protocol

import networkx as nx

from paraphrase_engine.english.inflection import lemmas
from paraphrase_engine.english.spans import WORD, phrase_key, plain
from paraphrase_engine.english.vocabulary import frequency
from paraphrase_engine.english.word_classes import is_content

MAX_CONCEPT_WORDS = 3
MAX_LINKED = 32
# Triples come without weights, so relations that keep the meaning go first.
CLOSEST_RELATIONS = ("Synonym", "FormOf", "SimilarTo", "DerivedFrom", "MannerOf", "IsA")


@dataclass(frozen=True)
class Edge:
    relation: str
    concept: str


class KnowledgeGraph(Protocol):
    def neighbours(self, concept: str) -> Sequence[Edge]:
        """The edges from a concept, best first; none if it is unknown."""


class TripleGraph:
    """A knowledge graph from (head, relation, tail) triples, which can be walked both ways."""

    def __init__(self, triples: Iterable[tuple[str, str, str]]) -> None:
        self.graph = nx.MultiDiGraph()
        key = cache(phrase_key)
        self.graph.add_edges_from(
            (key(head), key(tail), relation, {}) for head, relation, tail in triples
        )
        self.neighbours = cache(self._neighbours)

    def relations(self) -> list[str]:
        return sorted({relation for _, _, relation in self.graph.edges(keys=True)})

    def _neighbours(self, concept: str) -> Sequence[Edge]:
        if concept not in self.graph:
            return []
        edges = [
            Edge(relation, other)
            for side in (self.graph.succ, self.graph.pred)
            for other, relations in side[concept].items()
            for relation in relations
            if is_content(other)
        ]
        best: dict[str, Edge] = {}
        for edge in sorted(edges, key=_closeness):
            best.setdefault(edge.concept, edge)
        return list(best.values())


def _closeness(edge: Edge) -> tuple[int, float]:
    order = (*CLOSEST_RELATIONS, edge.relation).index(edge.relation)
    return order, -frequency(edge.concept)


def _forms(words: Sequence[str]) -> Iterator[str]:
    """As written, then with the first word ("gave up") or last ("hot dogs") uninflected."""
    yield " ".join(words)
    yield from (" ".join([lemma, *words[1:]]) for lemma in lemmas(words[0]))
    yield from (" ".join([*words[:-1], lemma]) for lemma in lemmas(words[-1]))


def link(sentence: str, graph: KnowledgeGraph) -> dict[str, str]:
    """The zero-hop concepts: each as the sentence has it, and its name in the graph.

    Every content word counts, known to the graph or not, so that the gate can copy a name.
    """
    written = WORD.findall(plain(sentence))
    words = [word.lower() for word in written]

    def name(start: int, end: int) -> str | None:
        return next((form for form in _forms(words[start:end]) if graph.neighbours(form)), None)

    linked = {
        written[i]: name(i, i + 1) or word for i, word in enumerate(words) if is_content(word)
    }
    start = 0
    while start < len(words):
        following = start + 1
        for end in range(min(start + MAX_CONCEPT_WORDS, len(words)), start + 1, -1):
            if any(map(is_content, words[start:end])) and (found := name(start, end)):
                linked[" ".join(written[start:end])] = found
                following = end
                break
        start = following
    return dict(islice(linked.items(), MAX_LINKED))


def retrieve(sentence: str, graph: KnowledgeGraph, one_hop: int, two_hop: int) -> nx.DiGraph:
    """V0, V1 and V2, with at most `one_hop` and `two_hop` new neighbours for each concept.

    Nodes have a `hop`, and edges a `relation`. G1 is the part with hops 0 and 1; G2, with 1 and 2.
    """
    found = nx.DiGraph()
    linked = link(sentence, graph)
    found.add_nodes_from(linked, hop=0)
    hops = dict.fromkeys(linked, 0)
    for hop, cap in ((1, one_hop), (2, two_hop)):
        for concept in [concept for concept, at in hops.items() if at == hop - 1]:
            edges = graph.neighbours(linked.get(concept, concept)) if cap else []
            onward = (edge for edge in edges if hops.get(edge.concept, hop) == hop)
            for edge in islice(onward, cap):
                hops[edge.concept] = hop
                found.add_node(edge.concept, hop=hop)
                found.add_edge(concept, edge.concept, relation=edge.relation)
    return found
