import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk.translate.bleu_score import SmoothingFunction, sentence_bleu

from paraphrase_engine.english.bleu import overlap

WORDS = st.lists(st.sampled_from(["a", "big", "dog", "ran"]), max_size=12)


@given(WORDS, st.lists(WORDS, min_size=1, max_size=3))
def test_overlap_is_nltks_sentence_bleu(words, references):
    smoothing = SmoothingFunction().method3
    expected = sentence_bleu(references, words, smoothing_function=smoothing, auto_reweigh=True)
    found = overlap(" ".join(words), [" ".join(each) for each in references])
    assert found == pytest.approx(100 * expected)
