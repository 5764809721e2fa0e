import torch

from paraphrase_engine.library.store import Store
from paraphrase_engine.sentences.keep.batches import NONE, batch_concepts
from paraphrase_engine.sentences.keep.library_graph import LibraryGraph
from paraphrase_engine.sentences.keep.retrieval import Edge, TripleGraph, link, retrieve
from paraphrase_engine.sentences.keep.settings import ModelSettings
from tests.support.library import add_source, sense

GRAPH = TripleGraph(
    [
        ("give up", "Synonym", "quit"),
        ("hot dog", "IsA", "food"),
        ("dog", "RelatedTo", "bone"),
        ("dog", "IsA", "animal"),
        ("hound", "Synonym", "dog"),
        ("animal", "RelatedTo", "creature"),
        ("creature", "RelatedTo", "monster"),
    ]
)


def test_linking_finds_lemmas_phrases_and_names():
    assert link("Mia gave up hot dogs.", GRAPH) == {
        "Mia": "mia",
        "gave": "gave",
        "hot": "hot",
        "dogs": "dog",
        "gave up": "give up",
        "hot dogs": "hot dog",
    }


def test_retrieval_stops_at_two_hops_and_keeps_the_closest_neighbours():
    found = retrieve("the dog", GRAPH, one_hop=2, two_hop=2)
    assert dict(found.nodes(data="hop")) == {"dog": 0, "hound": 1, "animal": 1, "creature": 2}
    assert found["dog"]["hound"]["relation"] == "Synonym"
    assert set(retrieve("the dog", GRAPH, one_hop=2, two_hop=0)) == {"dog", "hound", "animal"}


def test_a_concept_of_several_words_offers_them_in_turn():
    numbers = {"quit": 1, "give": 2, "up": 3}
    found = retrieve("quit", GRAPH, 1, 1)
    batch = batch_concepts(
        [found], ModelSettings(two_hop=1), lambda c: [*map(numbers.get, c.split())]
    )
    offers = batch.offers(torch.tensor([[0, 2, 3, 2, 9]]))[0]
    assert offers[:, 1].tolist() == [2, 3, 2, 3, 2]
    assert offers[:, 0].tolist() == [1] * 5
    assert (offers[:, 2:] == NONE).all()


def test_the_default_graph_inflects_and_filters(tmp_path):
    store = Store(tmp_path)
    paraphrases = ["assists", "helped", "hinders", "hjaelper", "shit", "the", "backs"]
    add_source(
        store,
        paraphrases={"helps": dict.fromkeys(paraphrases, 0.1)},
        senses={"help": [sense("verb", "assist", "serve", antonym=["hinder"])]},
        edges=[("helps", "Antonym", "harms"), ("helps", "RelatedTo", "rescue")],
    )
    assert LibraryGraph(store.current()).neighbours("helps") == [
        Edge("both", "assists"),
        Edge("paraphrase", "backs"),
        Edge("synonym", "serves"),
        Edge("related", "rescue"),
    ]
