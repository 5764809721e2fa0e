"""The quick pass with its shipped weights. Skipped until RoBERTa has been downloaded."""

import pytest

from paraphrase_engine.corrections.answers import corrected
from paraphrase_engine.corrections.models import load_corrector
from paraphrase_engine.inference.devices import cpu_backend
from paraphrase_engine.inference.snapshots import find_snapshot
from paraphrase_engine.library.lookup import Library


@pytest.fixture(scope="module")
def quick():
    if not (reader := find_snapshot("FacebookAI/roberta-base")):
        pytest.skip("RoBERTa is not downloaded.")
    return load_corrector({"reader": reader}, cpu_backend())


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("People tends to forget it.", "People tend to forget it."),
        ("Becaus it rained, we left.", "Because it rained, we left."),
        ("It gives us many informations.", "It gives us a lot of information."),
        ("It depends of the weather.", "It depends on the weather."),
        ("They have to make a research first.", "They have to do research first."),
        ("Priya realised that the colour had faded.", "Priya realised that the colour had faded."),
    ],
)
def test_common_mistakes_are_mended(quick, sentence, expected):
    assert corrected(sentence, quick.check_text(sentence, Library([]))) == expected


def test_shuffled_words_are_unclear_and_a_clumsy_sentence_is_not(quick):
    assert quick.is_unclear("Because is the of for people have go what not it the which when.")
    assert not quick.is_unclear("In my opinion always is good idea to ask a teacher.")
