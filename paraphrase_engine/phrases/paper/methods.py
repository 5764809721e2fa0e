"""The paper's methods on a writer's phrase, which the tables may hold in another form."""

from collections.abc import Iterable

from paraphrase_engine.english.inflection import inflect_like, other_forms, parses
from paraphrase_engine.english.spans import phrase_key
from paraphrase_engine.library.lookup import Library
from paraphrase_engine.phrases.answers import Method
from paraphrase_engine.phrases.paper.graph import CandidateGraph, build_graph
from paraphrase_engine.phrases.paper.syntax import types_in
from paraphrase_engine.phrases.slot import Slot


def candidate_graph(library: Library, phrase: str) -> CandidateGraph:
    """The graph of the phrase, or else of the first of its other forms that has candidates."""
    key = phrase_key(phrase)
    own = build_graph(key, library.paraphrases)
    if len(own.graph) == 1:
        for form in (form for parse in parses(key) for form in other_forms(parse)):
            if len((other := build_graph(form, library.paraphrases)).graph) > 1:
                return other
    return own


def rank(library: Library, key: str, method: Method) -> dict[str, float]:
    """Paraphrases and their scores, best first, in the same form as `key`."""
    graph = candidate_graph(library, key)
    ranking = graph.ranking(method)
    if graph.query == key:
        return dict(ranking)
    tag = next(each.tag for each in parses(key) if graph.query in other_forms(each))
    fitted: dict[str, float] = {}
    for phrase, score in ranking:
        fitted.setdefault((*inflect_like(phrase, tag), phrase)[0], score)
    fitted.pop(key, None)
    return fitted


def rank_in(library: Library, slot: Slot, method: Method) -> Iterable[tuple[str, float]]:
    """Only SBP reads the sentence, and only for the phrase's syntactic type."""
    if method is not Method.SBP:
        return rank(library, slot.key, method).items()
    ranking, own = rank(library, slot.key, Method.PIVOT), types_in(slot, slot.key)
    return ((phrase, score) for phrase, score in ranking.items() if own & types_in(slot, phrase))
