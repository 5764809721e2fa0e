import pytest

from paraphrase_engine.corrections.answers import Correction
from paraphrase_engine.corrections.reasons import Reason
from paraphrase_engine.english.spans import Span
from paraphrase_engine.library.store import Store
from paraphrase_engine.phrases.suggester import Suggester
from tests.support.library import add_source

PARAPHRASES = {
    "discuss": {"debate": 0.5, "discuss about": 0.4},
    "big": {"enormous": 0.5},
    "doctor": {"engineer": 0.5},
}


@pytest.mark.parametrize(
    ("text", "selected", "wrong", "right", "expected"),
    [
        ("We discuss about it.", "discuss about", "discuss about", "discuss", "We debate it."),
        ("We discuss about it.", "discuss", "discuss about", "discuss", "We debate it."),
        ("𠮷 is a bigg dog.", "bigg", "bigg", "big", "𠮷 is an enormous dog."),
        ("She is doctor now.", "doctor", "doctor", "a doctor", "She is an engineer now."),
    ],
)
def test_paraphrases_are_of_the_corrected_words_and_apply_to_the_text_as_typed(
    tmp_path, text, selected, wrong, right, expected
):
    add_source(store := Store(tmp_path), "table", paraphrases=PARAPHRASES)
    span, start = Span(text.index(wrong), text.index(wrong) + len(wrong)), text.index(selected)
    correction = Correction(span, right, (Reason("usual", wrong, right),), 0.9)
    answer = Suggester(store.open()).suggest(
        text, start, start + len(selected), method="pivot", correction=correction
    )
    assert (answer.correction, answer.selection.of(text)) == (correction, selected)
    assert [
        text[: each.span.start] + each.replacement + text[each.span.end :]
        for each in answer.suggestions
    ] == [expected]


@pytest.mark.parametrize(
    ("code", "right", "stays"),
    [("usual", "vast", False), ("usual", "heavy", True), ("spelling", "vast", True)],
)
def test_a_more_usual_wording_that_the_list_has_leads_it_and_is_no_correction(
    library_of, code, right, stays
):
    suggester = Suggester(library_of({"big": {"large": 0.6, "vast": 0.2}}))
    correction = Correction(Span(8, 11), right, (Reason(code, "big", right),), 0.9)
    answer = suggester.suggest("It is a big sea.", 8, 11, correction=correction)
    assert (answer.correction == correction) is stays
    assert ([each.text for each in answer.suggestions] == ["vast", "large"]) is not stays
