"""Everything that the library makes of one phrase, as plain values for the "Try" page."""

import math
from typing import Any

from paraphrase_engine.english.offensive import is_offensive
from paraphrase_engine.english.spans import phrase_key
from paraphrase_engine.library.lookup import Library
from paraphrase_engine.phrases.answers import Method
from paraphrase_engine.phrases.paper.graph import CandidateGraph
from paraphrase_engine.phrases.paper.methods import candidate_graph
from prefer_web.library.access import current_library, library_store

RANKED = 10
DRAWN = 16
_CENTRE = (0, 0)
_REACH = (170, 190)
_LETTER_WIDTH = 8.5


def _places(count: int) -> list[tuple[float, float]]:
    """Two arcs, right and left in turn, with even steps down the page so labels never collide."""
    rows = math.ceil(count / 2)
    places = []
    for index in range(count):
        down = (2 * (index // 2) + 1) / rows - 1
        across = math.sqrt(1 - down**2) * (-1 if index % 2 else 1)
        places.append((_REACH[0] * across, _REACH[1] * down))
    return places


def _arrow(start: tuple[float, float], end: tuple[float, float], gap: float) -> str:
    """An SVG path that bends, so that v -> u and u -> v do not overlap, and stops short of u."""
    (x1, y1), (x2, y2) = start, end
    bend_x, bend_y = (x1 + x2) / 2 + (y2 - y1) / 12, (y1 + y2) / 2 - (x2 - x1) / 12
    short = gap / math.hypot(x2 - bend_x, y2 - bend_y)
    x2, y2 = x2 - (x2 - bend_x) * short, y2 - (y2 - bend_y) * short
    return f"M{x1:.0f} {y1:.0f}Q{bend_x:.0f} {bend_y:.0f} {x2:.0f} {y2:.0f}"


def _drawing(graph: CandidateGraph, ranking: list[tuple[str, float]]) -> dict[str, Any]:
    scores = dict(ranking[:DRAWN])
    places = dict(zip(scores, _places(len(scores)), strict=True))
    radii = {phrase: 4 + 10 * math.sqrt(s / ranking[0][1]) for phrase, s in scores.items()}
    nodes = [
        {
            "phrase": phrase,
            "x": round(x),
            "y": round(y),
            "radius": round(radii[phrase]),
            "label_x": round(x + math.copysign(radii[phrase] + 6, x)),
            "anchor": "start" if x > 0 else "end",
        }
        for phrase, (x, y) in places.items()
    ]
    places[graph.query] = _CENTRE
    edges = [
        {
            "path": _arrow(places[v], places[u], radii[u] + 2),
            "width": f"{0.4 + 5 * math.sqrt(weight):.1f}",
            "from_query": v == graph.query,
            "title": f"{v} → {u}: {weight:.3f}",
        }
        for v, u, weight in graph.graph.subgraph(places).edges(data="weight")
    ]
    half = round(_REACH[0] + 25 + _LETTER_WIDTH * max(map(len, places)))
    return {"view": f"-{half} -205 {2 * half} 410", "nodes": nodes, "edges": edges}


def _evidence(library: Library, key: str) -> dict[str, Any]:
    translations = {
        language: [each.text for each in found]
        for language in library.languages
        if (found := library.translations(key, language))
    }
    examples = [
        {
            "before": each.text[: each.span.start],
            "phrase": each.span.of(each.text),
            "after": each.text[each.span.end :],
            "translation": each.translation,
            "language": each.language,
            "citation": each.citation,
        }
        for each in library.examples([key], 3, next(iter(library.languages), ""))
    ]
    concepts = [
        f"{key} {n.relation} {n.concept}" if n.outgoing else f"{n.concept} {n.relation} {key}"
        for n in library.neighbours(key, RANKED)
    ]
    return {
        "translations": list(translations.items()),
        "examples": examples,
        "synonyms": library.synonyms(key)[:DRAWN],
        "concepts": concepts,
    }


def trial(phrase: str, source: str) -> dict[str, Any]:
    """`source` may be switched off. Empty, it means all that are on."""
    library = library_store().open([source]) if source else current_library()
    key = phrase_key(phrase)
    graph = candidate_graph(library, key)
    rankings = graph.rankings()
    return {
        "query": graph.query,
        "other_form": graph.query != key,
        "candidates": len(graph.graph) - 1,
        "rankings": {
            str(method): [
                {
                    "text": text,
                    "score": score,
                    "hidden": is_offensive(text) or library.is_blocked(text),
                }
                for text, score in ranking[:RANKED]
            ]
            for method, ranking in rankings.items()
        },
        "drawing": _drawing(graph, rankings[Method.PRW]),
        **_evidence(library, key),
    }
