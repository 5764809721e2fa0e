import pytest

from paraphrase_engine.corrections.answers import Correction
from paraphrase_engine.english.spans import Span
from paraphrase_engine.evaluation.corrections import Corrected, of_sentences, puts_gold_in_place
from paraphrase_engine.evaluation.gleu import gleu
from paraphrase_engine.training.phrases.benchmark_files import Item


def test_gleu_takes_off_for_a_mistake_that_is_left_in():
    source, right, other = (f"a b c d e f g {last}".split() for last in ("x", "y", "z"))

    def score(output):
        return gleu([source], [output], [[right]])

    assert score(right) == pytest.approx(100)
    assert score(other) == pytest.approx(100 * (7 / 8 * 6 / 7 * 5 / 6 * 4 / 5) ** 0.25)
    assert score(source) == pytest.approx(100 * (6 / 8 * 5 / 7 * 4 / 6 * 3 / 5) ** 0.25)
    assert score(right[:4]) == pytest.approx(100 / 2.718281828)


def test_edits_count_alone_and_a_comma_marks_no_word():
    def edit(start, end, replacement):
        return Correction(Span(start, end), replacement, (), 1)

    items = [
        Corrected("He go to a school.", ("He goes to a school.", "He went to a school.")),
        Corrected("Then we left."),
        Corrected("We left.", ("We left.",) * 3 + ("We went.",)),
    ]
    found = [[edit(3, 5, "went"), edit(9, 10, "the")], [edit(0, 4, "Then,")], [edit(3, 7, "ran")]]
    measures = of_sentences(items, found)
    assert measures["Edits that a person also made"] == pytest.approx(100 / 3)
    assert measures["Correct sentences (2) with a word marked"] == 50


def test_a_wider_first_row_counts_only_if_the_rest_stays():
    item = Item("He go home.", Span(3, 5), {"goes": 1})
    assert puts_gold_in_place(item, Span(0, 5), "He goes")
    assert not puts_gold_in_place(item, Span(0, 5), "She goes")
