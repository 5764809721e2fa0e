"""PREFER's ranking (Chen et al., 2012): pivot candidates, their graph, and its PageRank."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import networkx as nx

from paraphrase_engine.english.spans import contains
from paraphrase_engine.phrases.answers import Method

THRESHOLD = 0.01
DAMPING = 0.85
PAPER_METHODS = (Method.PIVOT, Method.PR, Method.PRW)

# v -> {u: w(v -> u)}, as `Library.paraphrases`.
Paraphrases = Callable[[str], Mapping[str, float]]


@dataclass(frozen=True)
class CandidateGraph:
    """The query and its candidates. An edge v -> u has w(v -> u) as its `weight`."""

    query: str
    graph: nx.DiGraph

    def ranking(self, method: Method) -> list[tuple[str, float]]:
        """The candidates with their scores, best first. Ties go to the higher pivot probability."""
        pivot = {phrase: edge["weight"] for phrase, edge in self.graph[self.query].items()}
        scores = pivot
        if pivot and method is not Method.PIVOT:
            weight = None if method is Method.PR else "weight"
            scores = nx.pagerank(self.graph, DAMPING, weight=weight, max_iter=500, tol=1e-9)
        order = sorted(pivot, key=lambda each: (-round(scores[each], 8), -pivot[each], each))
        return [(phrase, scores[phrase]) for phrase in order]

    def rankings(self) -> dict[Method, list[tuple[str, float]]]:
        return {method: self.ranking(method) for method in PAPER_METHODS}


def build_graph(query: str, paraphrases: Paraphrases) -> CandidateGraph:
    candidates = {
        phrase: weight
        for phrase, weight in paraphrases(query).items()
        if weight > THRESHOLD and not contains(phrase, query) and not contains(query, phrase)
    }
    graph = nx.DiGraph()
    graph.add_node(query)
    graph.add_weighted_edges_from((query, *candidate) for candidate in candidates.items())
    graph.add_weighted_edges_from(
        (source, target, weight)
        for source in candidates
        for target, weight in paraphrases(source).items()
        if target in candidates and target != source
    )
    return CandidateGraph(query, graph)
