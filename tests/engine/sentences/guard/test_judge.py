from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paraphrase_engine.errors import InputError
from paraphrase_engine.inference.catalogue import PINNED
from paraphrase_engine.sentences.guard.judge import JudgeWeights
from paraphrase_engine.sentences.guard.pairs import Pair
from paraphrase_engine.training.corrections.verdicts import sentence_hash
from paraphrase_engine.training.rewrites.examples import read_examples
from paraphrase_engine.training.rewrites.offsets import as_offsets
from paraphrase_engine.training.rewrites.variants import from_patterns
from tests.support.rewriting import tiny_models

WORDS = st.lists(st.sampled_from(["we", "like", "big", "dogs", ",", "e.g.", "it's"]), min_size=1)


@given(WORDS, WORDS)
def test_putting_back_every_difference_gives_the_sources_words(old, new):
    pair = Pair(" ".join(["Now", *old]), " ".join(["Now", *new]))
    assert "".join(pair.without(pair.differences).keys[1]) == "".join(pair.keys[0])


@pytest.mark.parametrize(
    ("rewrite", "alone"),
    [
        ("Today we often walk to work.", [True]),
        ("Today we walk to work.", [True]),
        ("Today we walk to work sometimes.", [False, False]),
        ("We sometimes walk to work.", [False]),
    ],
)
def test_a_word_that_moved_or_opened_the_sentence_is_not_put_back(rewrite, alone):
    pair = Pair("Today we sometimes walk to work.", rewrite)
    assert list(map(pair.stands_alone, pair.differences)) == alone


@pytest.mark.parametrize(("number", "same"), [("25", True), ("52", False), ("about 25", False)])
def test_a_number_in_digits_is_not_left_to_the_judge(number, same):
    pair = Pair("We saw twenty-five ships.", f"We saw {number} ships.")
    assert list(map(pair.respells_a_number, pair.differences)) == [same]


def test_a_label_holds_the_learners_words_only_as_offsets(tmp_path):
    pair, path = Pair("Most kids like dogs.", "Dogs please many kids."), tmp_path / "labels.txt"
    assert as_offsets(pair) == "Dogs please many {5:9}{19:20}"
    path.write_text(f"{sentence_hash(pair.source)}\tm2,g\t4.5\t{as_offsets(pair)}\n")
    (example,) = read_examples(path, [pair.source])
    assert (example.pair, example.faults, example.surprise) == (pair, [True, False, True], 4.5)
    with pytest.raises(InputError, match="No file has the sentence of line 1"):
        list(read_examples(path, []))


def test_a_patterns_fault_falls_on_its_own_difference():
    for example in from_patterns(Random(0)):
        assert any(example.faults[:-1]) != example.is_usable, example


def test_the_shipped_judge_takes_only_the_default_entailment_model(tmp_path):
    assert JudgeWeights.load(None, PINNED["cross-encoder/nli-deberta-v3-base"].digest).states.any()
    with pytest.raises(InputError, match="another entailment model"):
        JudgeWeights.load(None, "another")
    with pytest.raises(InputError, match="missing or damaged"):
        JudgeWeights.load(Path(tiny_models()["PREFER_KEEP_LAYERS"]), "")
