from pathlib import Path

import pytest

from paraphrase_engine.evaluation.keep_tables import BertScore, measure, unseen_groups
from paraphrase_engine.evaluation.paws import guard_verdicts
from paraphrase_engine.evaluation.readings import reading_hash
from paraphrase_engine.evaluation.rewrites import HEADINGS, Trial, run_trials, summarise
from paraphrase_engine.inference.devices import cpu_backend
from paraphrase_engine.inference.entailment import Entailment
from paraphrase_engine.sentences.changes import Rewrite
from prefer_web.rewrites.engine import rewriter_loader
from tests.support.rewriting import SENTENCE, tiny_models


@pytest.fixture
def agreeing():
    return Entailment(Path(tiny_models()["PREFER_ENTAILMENT_MODEL"]), cpu_backend())


def test_a_copy_is_faithful_but_not_useful_and_no_answer_is_a_miss():
    trials = [
        Trial(
            SENTENCE,
            [SENTENCE, "Kids get help.", "No."],
            [False, True, False],
            [True, True, False],
            [6, 3, 1],
            1,
            2,
            4,
        ),
        Trial(SENTENCE, [], [], [], [], 3, 3, 6),
    ]
    readings = {reading_hash(SENTENCE, SENTENCE): True, reading_hash(SENTENCE, "No."): False}
    row = dict(zip(HEADINGS, summarise(trials, readings), strict=True))
    assert (row["Faithful"], row["1+ useful"], row["With a rewrite"]) == ("66.7%", "50%", "50%")
    assert (row["First usable"], row["Unmarked usable"]) == ("100% of 1 read", "50% of 2 read")
    assert (row["Gate: one-hop"], row["All (s)"]) == ("30.0%", "2.5")


def test_recorded_trials_are_not_run_again(agreeing, tmp_path):
    asked = []

    def system(sentence):
        asked.append(sentence)
        return [Rewrite("Other words.", (), ())]

    first = run_trials(system, ["One."], agreeing, tmp_path / "run.jsonl")
    both = run_trials(system, ["One.", "Two."], agreeing, tmp_path / "run.jsonl")
    assert (asked, both[:1]) == (["One.", "Two."], first)


def test_the_guard_is_measured_on_the_second_half(tiny_rewriting, tmp_path):
    lines = [
        "a\tb\t1",
        "a\tb\t1",
        "Ann paid Bo .\tAnn paid Li .\t0",
        "It is Bo 's .\tIt is Bo's.\t1",
    ]
    (tmp_path / "paws.tsv").write_text("\n".join(lines))
    verdicts = guard_verdicts(tmp_path / "paws.tsv", rewriter_loader().load().judge, None)
    assert verdicts == {True: {"passed": 1}, False: {"name": 1}}


def test_the_papers_measures_compare_the_right_things():
    source, reference = "the big dog helps many children", "a large hound assists all kids"
    bert_score = BertScore(Path(tiny_models()["PREFER_ENTAILMENT_MODEL"]), layer=1)
    assert measure([[source, reference]], [[source]], bert_score) == [0, 100, 100, 100]
    *bleus, score = measure([[source, reference]], [[reference, source]], bert_score)
    assert bleus == [100, 0, 0]
    assert 0 < score < 100


def test_groups_that_were_trained_on_are_left_out(tmp_path):
    (tmp_path / "train.tsv").write_text("A cat.\tOne cat.")
    (tmp_path / "test.tsv").write_text("the cat\ta cat .\na dog\tone dog")
    assert unseen_groups(tmp_path / "test.tsv", [tmp_path / "train.tsv"], None) == [
        ["a dog", "one dog"]
    ]
