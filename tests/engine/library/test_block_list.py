import pytest

from paraphrase_engine.library.lookup import Library
from paraphrase_engine.phrases.answers import Method
from paraphrase_engine.phrases.evidence.usage import gather_evidence
from paraphrase_engine.phrases.evidence.wording import Wording
from paraphrase_engine.phrases.suggester import Suggester
from tests.support.library import add_source
from tests.support.phrases import wordings

BLOCKED = Library([], ["government", "give up", "well-off", "better", "can"])


@pytest.mark.parametrize(
    "text",
    [
        "The Government’s plan",
        "two governments",
        "the governments' plans",
        "the government'll act",
        "an anti-government march",
        "government-run",
        "She gave up.",
        "They are well off.",
    ],
)
def test_an_entry_blocks_all_of_its_forms(text):
    assert BLOCKED.is_blocked(text)


@pytest.mark.parametrize("text", ["governmental", "give it", "up, give", "good", "candle", ""])
def test_other_words_are_free(text):
    assert not BLOCKED.is_blocked(text)


def test_no_form_reaches_a_suggestion_or_its_evidence(store):
    add_source(
        store,
        paraphrases={"state": {"government": 0.5, "nation": 0.4}},
        examples=["The government's nation is big.", "The nation is big."],
    )
    store.block(["government"])
    for method in Method:
        shown = wordings(Suggester(store.current()), "The [state's] plan.", method=method)
        assert shown == ["nation's"]
    evidence = gather_evidence(store.current(), Wording("nation", original="state"))
    assert [each.text for each in evidence.examples] == ["The nation is big."]
