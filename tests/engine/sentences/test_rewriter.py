from dataclasses import replace
from types import SimpleNamespace

import networkx as nx
import pytest
import torch

from paraphrase_engine.evaluation.rewrites import without_graph
from paraphrase_engine.library.lookup import Library
from paraphrase_engine.sentences.briefs import Brief, Draft, Style
from paraphrase_engine.sentences.drafts import drafter as generator
from paraphrase_engine.sentences.drafts.bias import Steering
from paraphrase_engine.sentences.drafts.drafter import KeepDrafter, guess_next, plan_step
from paraphrase_engine.sentences.drafts.prompt import chat
from paraphrase_engine.sentences.guard.judge import Assessment
from paraphrase_engine.sentences.keep import checkpoints
from paraphrase_engine.sentences.keep.decoder import Diversity
from paraphrase_engine.sentences.keep.library_graph import RELATIONS
from paraphrase_engine.sentences.keep.pretrained import PretrainedKeep
from prefer_web.library.access import current_library
from prefer_web.rewrites import engine
from tests.support.corrections import MISTAKEN
from tests.support.rewriting import RISKY, SENTENCE, VERSIONS, tiny_tokenizer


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
    found = list(without_graph(rewriter).rewrite(SENTENCE, current_library()))
    assert found and {each.text for each in found} <= VERSIONS
    assert not any(count for each in found for count in each.gate_counts[1:])


def test_no_fact_may_change_whatever_the_judge_says(rewriter):
    assert texts(rewriter, RISKY) == set()
    assert texts(rewriter, protected=["big dog"]) == set()


@pytest.mark.parametrize(
    ("rounds", "shown"),
    [
        ([[0.7, 0.75], [0.99]], [1]),
        ([[0.9, 0.99, 0.1]], [1, 0]),
        ([[0.1, 0.2], [0.7]], [2]),
        ([[0.1], [0.2], [0.99]], []),
    ],
)
def test_the_likeliest_comes_first_and_a_second_must_be_safer(rewriter, rounds, shown):
    versions, chances = sorted(VERSIONS), [chance for each in rounds for chance in each]
    drafts = map(Draft, versions)
    drafter = SimpleNamespace(rounds=lambda *_: ([next(drafts) for _ in each] for each in rounds))
    judge = SimpleNamespace(
        assess=lambda pair, _: Assessment(chances[versions.index(pair.rewrite)])
    )
    found = replace(rewriter, drafter=drafter, judge=judge).rewrite(SENTENCE, current_library())
    expected = [(versions[n], chances[n] < 0.8) for n in shown]
    assert [(each.text, each.doubtful) for each in found] == expected


def test_a_doubted_word_is_put_back_and_the_draft_is_judged_again(rewriter):
    def assess(pair, surprise):
        wrong = [d for d in pair.differences if "few" in pair.keys[1][d.new.start : d.new.stop]]
        return Assessment(0.1 if wrong else 0.9, dict.fromkeys(wrong, 0.9))

    drafter = SimpleNamespace(rounds=lambda *_: [[Draft("The large dog helps few children.")]])
    mending = replace(rewriter, drafter=drafter, judge=SimpleNamespace(assess=assess))
    assert texts(mending) == {"The large dog helps many children."}


@pytest.mark.parametrize(
    ("with_it", "without_it", "shown"),
    [(0.3, 0.7, "many"), (0.7, 0.5, "several"), (0.85, 0.9, "several")],
)
def test_a_small_risk_is_put_back_where_that_helps(rewriter, with_it, without_it, shown):
    def assess(pair, surprise):
        risks = dict(zip(pair.differences, (0.1, 0.2), strict=False))
        return Assessment(with_it if "several" in pair.rewrite else without_it, risks)

    drafter = SimpleNamespace(rounds=lambda *_: [[Draft("The large dog helps several children.")]])
    careful = replace(rewriter, drafter=drafter, judge=SimpleNamespace(assess=assess))
    assert texts(careful) == {f"The large dog helps {shown} children."}


def test_an_ignored_correction_is_not_made(rewriter):
    def corrections(**options):
        found = rewriter.rewrite(MISTAKEN, current_library(), **options)
        return [each.text for each in found if each.corrections]

    assert (corrections(), corrections(ignored=lambda correction: True)) == ([SENTENCE], [])


def test_a_style_leaves_nothing_behind_in_the_backbone(rewriter):
    backbone = rewriter.drafter.backbone
    first, other, again = (backbone.begin(SENTENCE, s)[1] for s in ("same", Style.SIMPLER, "same"))
    assert torch.equal(first, again) and not torch.equal(first, other)


def test_the_prompt_names_concepts_and_the_protected_terms_that_are_there():
    found = nx.DiGraph([("big", "large"), ("large", "huge")])
    nx.set_node_attributes(found, {"big": 0, "large": 1, "huge": 2}, "hop")
    asked = chat(Brief(SENTENCE, concepts=found, protected=("Dog", "cat")))[-1]["content"]
    assert "big: large." in asked and "as they are: Dog." in asked and asked.endswith(SENTENCE)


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


def test_guessing_ahead_changes_no_draft(rewriter, monkeypatch):
    monkeypatch.setattr(generator, "DIVERSITY", Diversity((0.0,), 0.0, 0.0))

    def drafts(guesses):
        monkeypatch.setattr(generator, "GUESSES", guesses)
        drafter = KeepDrafter(rewriter.drafter.backbone, None)
        return next(drafter.rounds(Brief(SENTENCE), lambda: True))

    assert drafts(3) == drafts(0) != []


def leanings(rewriter, sentence, begun):
    backbone, tokens = rewriter.drafter.backbone, torch.arange(len(tiny_tokenizer()))
    return Steering(Brief(sentence), backbone).leanings(backbone.tokens(begun), tokens, -tokens)


def test_a_question_is_steered_to_open_as_it_did(rewriter):
    best = int(leanings(rewriter, "The dog is big?", "").argmax())
    assert rewriter.drafter.backbone.text([best]) == "The"


def test_a_quotation_that_was_begun_is_steered_to_its_end(rewriter):
    best = leanings(rewriter, 'They said "lots of children".', 'The words were "lots of').argmax()
    assert rewriter.drafter.backbone.text([int(best)]) == " children"
