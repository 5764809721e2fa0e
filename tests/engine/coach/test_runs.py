import random

import pytest

from paraphrase_engine.coach.runs import copying

SOURCE = (
    "In 2019, Maria da Silva of the Royal Bank of Scotland studied twenty-five small towns. "
    "She found that well-lit streets make older people feel much safer at night. "
    "On the other hand, it is one of the most important causes of light pollution."
)
CLAIM = "well-lit streets make older people feel much safer"


def copied(attempt, source=SOURCE, protected=()):
    return [run.span.of(attempt) for run in copying(source, attempt, protected).runs]


def test_a_run_is_found_in_both_texts():
    attempt = f"👍🏿 𠮷 I think {CLAIM}, really."
    found = copying(SOURCE, attempt)
    [run] = found.runs
    assert run.span.of(attempt) == run.in_source.of(SOURCE) == CLAIM
    assert (found.copied_words, found.words) == (9, 13)


@pytest.mark.parametrize("source", [SOURCE, SOURCE.upper(), SOURCE.title()])
def test_the_source_itself_is_wholly_copied(source):
    assert copying(source, source).share == 1


def test_case_punctuation_and_typography_hide_nothing():
    attempt = "WELL LIT\u00a0streets, make ol\u00adder\r\npeople ｆeel much safer"
    assert copied(attempt) == [attempt]


@pytest.mark.parametrize("marks", ['"{}"', "“{}”", "‘{}’", "'{}'", "«{}»", "„{}“", '" {} "'])
def test_a_quotation_is_not_copying(marks):
    assert copied(f"The towns' mayors didn't know that {marks.format(CLAIM)}.") == []


@pytest.mark.parametrize(
    "attempt", ['He said "{}.', "It's true: {} in the towns' parks.", '"A\n\n{}\n\nB"']
)
def test_stray_marks_make_no_quotation(attempt):
    assert copied(attempt.format(CLAIM)) == [CLAIM]


def test_names_numbers_and_stock_phrases_are_not_copying():
    assert copied("In 2019, maria da silva of the royal bank of scotland studied 25 places.") == []
    assert copied("On the other hand, lamps cost money. Cost is one of the most important.") == []


def test_a_protected_term_is_not_copying():
    attempt = "Well-lit streets make older people happy."
    assert copied(attempt)
    assert copied(attempt, protected=["well-lit street", " "]) == []


def test_nothing_written_is_nothing_copied():
    assert copying(SOURCE, " … ").share == copying("", SOURCE).share == 0


def test_runs_are_in_order_apart_and_really_shared():
    chance = random.Random(1)
    for _ in range(100):
        source, attempt = (" ".join(chance.choices(["cat", "dog", "the"], k=60)) for _ in "ab")
        found, end = copying(source, attempt), 0
        for run in found.runs:
            assert run.span.start >= end
            assert run.span.of(attempt) == run.in_source.of(source)
            end = run.span.end
        assert 0 <= found.share <= 1
