from dataclasses import replace
from pathlib import Path

import networkx as nx
import pytest
import torch

from paraphrase_engine.library.lookup import Library
from paraphrase_engine.sentences import checkpoints
from paraphrase_engine.sentences.coverage import strays, strays_allowed
from paraphrase_engine.sentences.entailment import Entailment
from paraphrase_engine.sentences.library_graph import RELATIONS
from paraphrase_engine.sentences.pretrained import PretrainedKeep
from paraphrase_engine.sentences.steering import Steering
from prefer_web.library.access import current_library
from prefer_web.rewrites import engine
from tests.support.rewriting import RISKY, SENTENCE, VERSIONS, save_entailment_model


@pytest.fixture
def rewriter(tiny_rewriting):
    return engine.loaded_rewriter()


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
    assert texts(replace(rewriter, layers=None)) == VERSIONS


def test_nothing_is_shown_unless_the_guard_passes_it(rewriter, tmp_path):
    assert texts(rewriter, RISKY) == set()
    assert texts(rewriter, protected=["big dog"]) == set()
    doubter = save_entailment_model(tmp_path, rewriter.backbone.tokenizer, "contradiction")
    assert (
        texts(replace(rewriter, entailments=[*rewriter.entailments, Entailment(doubter)])) == set()
    )


def test_earlier_versions_and_blocked_words_are_not_shown(rewriter):
    first, second, third = sorted(VERSIONS)
    found = texts(rewriter, library=Library([], blocked=["aid"]), earlier=[first])
    assert third in found
    assert not found & {first, second}


def test_work_stops_when_it_is_no_longer_wanted(rewriter):
    answers = iter([True, True])
    assert texts(rewriter, wanted=lambda: next(answers, False)) == set()


def test_the_shipped_layers_fit_the_default_backbone_and_graph():
    path = Path(engine.layers_file())
    tensors, settings, _ = checkpoints.load(path)
    PretrainedKeep(settings, 2048, None).load_state_dict(tensors)
    assert (settings.backbone, settings.relations) == (engine.DEFAULT_BACKBONE, RELATIONS)
    assert path.stat().st_size < 14_000_000


def test_a_quotation_that_was_begun_is_steered_to_its_end(rewriter):
    backbone = rewriter.backbone
    steering = Steering('They said "lots of children".', [], backbone)
    tokens = torch.arange(len(backbone.tokenizer))
    leanings = steering.leanings(backbone.tokens('The words were "lots of'), tokens)
    assert backbone.tokenizer.decode(leanings.argmax()) == " children"


def test_an_addition_with_no_concept_behind_it_strays():
    found = nx.DiGraph([("big", "large")])
    nx.set_node_attributes(found, {"big": 0, "large": 1}, "hop")
    assert strays(SENTENCE, "Many children are helped by the large dog.", found) == (0, 0)
    longer = "The big dog helps many children cross busy roads safely."
    assert strays(SENTENCE, longer, found)[1] > strays_allowed(SENTENCE)
