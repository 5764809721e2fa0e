import pytest

from paraphrase_engine.inference.devices import cpu_backend
from paraphrase_engine.phrases.signals.gap_filler import GapFiller
from paraphrase_engine.phrases.slot import Slot
from paraphrase_engine.word_choice.fit import Fit
from paraphrase_engine.word_choice.search import search


@pytest.fixture(scope="module")
def fit(tiny_phrase_models):
    return Fit(GapFiller(tiny_phrase_models["gap_filler"], cpu_backend()))


def test_a_wordings_fit_is_the_same_whatever_it_is_tried_with(fit):
    slot, wordings = Slot("It is a ", "word", " dog."), ["big", "old", "big big", "is big"]
    alone = {each: fit.of(slot, [each])[each] for each in wordings}
    assert fit.of(slot, wordings) == pytest.approx(alone, abs=0.1)
    assert len(set(alone.values())) == len(wordings)


@pytest.mark.parametrize(
    ("query", "words"),
    [("*", {"on"}), ("on/of", {"on", "of"}), ("?on", {"on", ""})],
)
def test_only_a_query_in_a_sentence_is_ranked_by_it(library, fit, query, words):
    found = search(library, fit, f"We depend {query} luck.", 10, 10 + len(query))
    assert found.ranked_by_sentence
    assert {row.words for row in found.rows} == words
    assert not search(library, fit, f"depend {query}", 0, 7 + len(query)).ranked_by_sentence
