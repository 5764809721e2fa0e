import pytest
from hypothesis import given
from hypothesis import strategies as st

from paraphrase_engine.phrases.answers import Method
from paraphrase_engine.phrases.paper.graph import PAPER_METHODS, build_graph


def graph_of(query, table):
    return build_graph(query, lambda key: table.get(key, {}))


def test_a_candidate_needs_more_than_the_threshold():
    graph = graph_of("q", {"q": {"a": 0.0101, "b": 0.01, "c": 0.002}})
    assert graph.ranking(Method.PIVOT) == [("a", 0.0101)]


def test_substrings_and_superstrings_are_counted_in_whole_words():
    phrases = ["play a part", "play a", "play a part in", "art", "display a part"]
    graph = graph_of("play a part", {"play a part": dict.fromkeys(phrases, 0.2)})
    assert set(graph.graph) == {"play a part", "art", "display a part"}


def test_edges_join_candidates_only_and_never_lead_back_to_the_query():
    table = {"q": {"a": 0.5, "b": 0.2}, "a": {"q": 0.4, "a": 0.3, "b": 0.005, "other": 0.2}}
    assert set(graph_of("q", table).graph.edges(data="weight")) == {
        ("q", "a", 0.5),
        ("q", "b", 0.2),
        ("a", "b", 0.005),
    }


# q -> a, q -> b and a <-> b. Nothing leads to q, so q = 0.15 / 3 = 0.05, and with s as a's share of
# q's edges: a = 0.05 + 0.85 (0.05 s + b), b = 0.95 - a, so a = (0.8575 + 0.0425 s) / 1.85.
@pytest.mark.parametrize(("method", "share"), [(Method.PR, 1 / 2), (Method.PRW, 3 / 4)])
def test_pagerank_of_a_triangle(method, share):
    table = {"q": {"a": 0.3, "b": 0.1}, "a": {"b": 0.2}, "b": {"a": 0.7}}
    a = (0.8575 + 0.0425 * share) / 1.85
    assert dict(graph_of("q", table).ranking(method)) == pytest.approx({"a": a, "b": 0.95 - a})


def test_a_candidate_without_edges_shares_its_rank_with_every_node():
    # q = 0.075 + 0.85 a / 2 and a = 1 - q, so q = 0.5 / 1.425.
    ranking = graph_of("q", {"q": {"a": 0.3}}).ranking(Method.PRW)
    assert ranking == [("a", pytest.approx(1 - 0.5 / 1.425))]


def test_each_method_can_put_another_candidate_first():
    table = {
        "q": {"noise": 0.3, "hub": 0.1, "strong": 0.1, "x": 0.1, "y": 0.1},
        "x": {"hub": 0.01, "strong": 0.9},
        "y": {"hub": 0.01, "strong": 0.9},
        "noise": {"hub": 0.01, "x": 0.9},
    }
    firsts = {method: ranking[0][0] for method, ranking in graph_of("q", table).rankings().items()}
    assert firsts == {Method.PIVOT: "noise", Method.PR: "hub", Method.PRW: "strong"}


def test_an_unknown_phrase_has_empty_rankings():
    assert graph_of("q", {}).rankings() == {method: [] for method in PAPER_METHODS}


nodes = st.sampled_from("qabcde")


@given(st.dictionaries(nodes, st.dictionaries(nodes, st.floats(0.001, 1))))
def test_every_method_orders_the_same_candidates(table):
    expected = {u for u, w in table.get("q", {}).items() if w > 0.01 and u != "q"}
    for ranking in graph_of("q", table).rankings().values():
        assert {phrase for phrase, _ in ranking} == expected
        scores = [round(score, 8) for _, score in ranking]
        assert scores == sorted(scores, reverse=True)
