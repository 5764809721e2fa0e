from dataclasses import replace

import networkx as nx
import pytest
import torch

from paraphrase_engine.inference.devices import cpu_backend
from paraphrase_engine.inference.entailment import Entailment
from paraphrase_engine.library.lookup import Library
from paraphrase_engine.library.store import Store
from paraphrase_engine.sentences.drafts import drafter as generator
from paraphrase_engine.sentences.drafts.bias import Steering
from paraphrase_engine.sentences.drafts.drafter import Draft, Drafter, guess_next, plan_step
from paraphrase_engine.sentences.guard.coverage import brings_an_opposite, strays, strays_allowed
from paraphrase_engine.sentences.keep import checkpoints
from paraphrase_engine.sentences.keep.decoder import Diversity
from paraphrase_engine.sentences.keep.library_graph import RELATIONS
from paraphrase_engine.sentences.keep.pretrained import PretrainedKeep
from prefer_web.library.access import current_library
from prefer_web.rewrites import engine
from tests.support.library import add_source, sense
from tests.support.rewriting import RISKY, SENTENCE, VERSIONS, save_entailment_model, tiny_tokenizer


@pytest.fixture
def rewriter(tiny_rewriting):
    return engine.rewriter_loader().load()


def texts(rewriter, sentence=SENTENCE, library=None, **options):
    return {
        each.text for each in rewriter.rewrite(sentence, library or current_library(), **options)
    }


def test_three_versions_come_through_both_graphs(rewriter):
    found = list(rewriter.rewrite(SENTENCE, current_library()))
    assert {each.text for each in found} == VERSIONS
    paths = {piece.path for each in found for piece in each.pieces}
    assert {("helps", "assists"), ("big", "large", "huge")} <= paths
    assert all(map(sum, zip(*(each.gate_counts for each in found), strict=True)))


def test_the_backbone_can_draft_alone(rewriter):
    # With no concept behind their new words, the drafts stray too far to make a third version.
    found = texts(replace(rewriter, layers=None))
    assert len(found) == 2 and found < VERSIONS


def test_nothing_is_shown_unless_the_guard_passes_it(rewriter, tmp_path):
    assert texts(rewriter, RISKY) == set()
    assert texts(rewriter, protected=["big dog"]) == set()
    doubter = save_entailment_model(tmp_path, tiny_tokenizer(), "contradiction")
    assert (
        texts(
            replace(
                rewriter, entailments=[*rewriter.entailments, Entailment(doubter, cpu_backend())]
            )
        )
        == set()
    )


def test_earlier_versions_and_blocked_words_are_not_shown(rewriter):
    first, second, third = sorted(VERSIONS)
    found = texts(rewriter, library=Library([], blocked=["aid"]), earlier=[first])
    assert third in found
    assert not found & {first, second}


def test_work_stops_when_it_is_no_longer_wanted(rewriter):
    answers = iter([True, True])
    assert texts(rewriter, wanted=lambda: next(answers, False)) == set()


def test_the_shipped_layers_fit_the_default_backbone_and_graph(settings):
    tensors, model, _ = checkpoints.load(settings.KEEP_LAYERS)
    PretrainedKeep(model, 2048, None).load_state_dict(tensors)
    assert (model.backbone, model.relations) == (settings.BACKBONE_MODEL, RELATIONS)
    assert settings.KEEP_LAYERS.stat().st_size < 14_000_000


def test_guesses_follow_the_source_from_where_the_draft_is():
    source = [1, 2, 3, 4, 9, 3, 5, 6, 7, 8]
    assert guess_next([0, 9, 3], source) == [5, 6, 7]
    assert guess_next([0, 0, 3], source) == [4, 9, 3]
    assert not guess_next([1, 0], source)


def test_a_steps_spare_places_go_to_the_shortest_drafts():
    rows = {number: [0] * (9 - number) + [1] for number in range(6)}
    waiting = [(number, 1) for number in range(4)]
    assert plan_step(rows, [1, 2, 3, 4, 5]) == [*waiting, (4, 1), (4, 2), (5, 1), (5, 2)]
    assert plan_step({2: [1]}, [1, 2, 3, 4, 5]) == [(2, 1), (2, 2), (2, 3), (2, 4)]


def test_only_a_third_version_must_stay_close(rewriter, monkeypatch):
    loose = "Many children get real daily help from the big dog."

    def shown(*drafted):
        drafts = [Draft(text, -10.0 * place, ()) for place, text in enumerate(drafted)]
        monkeypatch.setattr(Drafter, "draft", lambda self, wanted: drafts)
        return texts(rewriter)

    first, second, third = sorted(VERSIONS)
    assert shown(first, loose, second, third) == {first, loose, second}
    assert shown(first, second, loose, third) == VERSIONS


def test_guessing_ahead_changes_no_draft(rewriter, monkeypatch):
    monkeypatch.setattr(generator, "DIVERSITY", Diversity((0.0,), 0.0, 0.0))

    def drafts(guesses):
        monkeypatch.setattr(generator, "GUESSES", guesses)
        drafter = Drafter(SENTENCE, rewriter.backbone, None, nx.DiGraph(), [], 0)
        return [(each.text, round(each.fluency, 2)) for each in drafter.draft(lambda: True)]

    assert drafts(3) == drafts(0) != []


@pytest.mark.parametrize("sentence", ["The dog is big?", "However, the dog is big."])
def test_a_question_or_a_link_is_steered_to_a_like_opening(rewriter, sentence):
    backbone = rewriter.backbone
    leanings = Steering(sentence, [], backbone).leanings([], torch.arange(len(tiny_tokenizer())))
    assert leanings[backbone.tokens(sentence)[0]] > leanings[backbone.tokens("Many")[0]]


def test_a_quotation_that_was_begun_is_steered_to_its_end(rewriter):
    backbone = rewriter.backbone
    steering = Steering('They said "lots of children".', [], backbone)
    tokens = torch.arange(len(tiny_tokenizer()))
    leanings = steering.leanings(backbone.tokens('The words were "lots of'), tokens)
    assert backbone.text([int(leanings.argmax())]) == " children"


def test_an_addition_with_no_concept_behind_it_strays():
    found = nx.DiGraph([("big", "large")])
    nx.set_node_attributes(found, {"big": 0, "large": 1}, "hop")
    assert strays(SENTENCE, "Many children are helped by the large dog.", found) == (0, 0)
    longer = "The big dog helps many children cross busy roads safely."
    assert strays(SENTENCE, longer, found)[1] > strays_allowed(SENTENCE)


def test_a_word_may_not_give_way_to_its_antonym(tmp_path):
    store = Store(tmp_path)
    add_source(store, "words", senses={"rise": [sense("verb", "climb", antonym=["fall"])]})
    assert brings_an_opposite("Prices rose.", "Costs fell.", store.current())
    assert not brings_an_opposite(
        "Prices rose and fell.", "Costs climbed and fell.", store.current()
    )
