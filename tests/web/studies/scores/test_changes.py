from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paraphrase_engine.english.spans import Span, phrase_key
from paraphrase_engine.errors import InputError
from prefer_web.studies.scores.changes import (
    Change,
    Counts,
    Words,
    common_ground,
    count_changes,
    is_rephrased,
    propose_changes,
    touches,
)
from prefer_web.studies.targets import read_marks

SOURCE = read_marks("👍 Bees [play an important role] here. [As a result], we plant flowers.")


def proposed(answer):
    changes = propose_changes(SOURCE.text, answer, SOURCE.spans)
    return [(change.source.of(SOURCE.text), change.answer.of(answer)) for change in changes]


def test_marks_are_read_and_written_back():
    assert [span.of(SOURCE.text) for span in SOURCE.spans] == [
        "play an important role",
        "As a result",
    ]
    assert read_marks("We  [ carry ou]t\r\nit.").bracketed() == "We  [carry out] it."


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("a [b c", "no partner"),
        ("a [[b]] c", "no partner"),
        ("a [] c", "empty"),
        ("[a b c d e f g h i]", "8 words"),
        ("[out][side]", "share the word"),
    ],
)
def test_bad_marks_are_explained(typed, message):
    with pytest.raises(InputError, match=message):
        read_marks(typed)


def test_edits_inside_one_target_are_one_change():
    assert proposed("Bees have an essential part here. Therefore we plant wild flowers.") == [
        ("play an important role", "have an essential part"),
        ("As a result", "Therefore"),
        ("", "wild"),
    ]


def test_capitals_and_punctuation_are_not_rephrasing():
    answer = "bees play an important role here; as a result we plant ﬂowers"
    assert not is_rephrased(SOURCE.text, answer)
    assert proposed(answer) == []


def test_a_target_is_correct_only_if_every_change_in_it_is():
    nowhere = Span(0, 0)
    start = SOURCE.spans[0].start
    changes = [
        Change(Span(start, start + 4), nowhere, True),
        Change(Span(start + 8, start + 17), nowhere, False),
        Change(SOURCE.spans[1], nowhere, True),
        Change(Span(start, start), nowhere, True),
    ]
    assert count_changes(changes, SOURCE.spans) == Counts(4, 3, 2, 1)


TEXT = st.lists(st.sampled_from(["Bees", "play", "an", "role", "𠮷", "we,", "👍", "\n"])).map(
    " ".join
)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(TEXT)
def test_applying_the_changes_to_the_source_gives_the_answer(answer):
    text = SOURCE.text
    for change in reversed(propose_changes(text, answer, SOURCE.spans)):
        assert Words(answer).span(*Words(answer).run(change.answer)) == change.answer
        text = (
            f"{text[: change.source.start]} {change.answer.of(answer)} {text[change.source.end :]}"
        )
    assert phrase_key(text) == phrase_key(answer)


SPAN = st.tuples(st.integers(0, 8), st.integers(0, 2)).map(lambda s: Span(s[0], s[0] + s[1]))


def apart(changes):
    return not any(
        (a.source, a.answer) == (b.source, b.answer)
        or touches(a.source, b.source)
        or touches(a.answer, b.answer)
        for a, b in combinations(changes, 2)
    )


OPINION = st.lists(st.builds(Change, SPAN, SPAN, st.booleans()), max_size=3).filter(apart)


@given(OPINION, OPINION, st.integers(0, 3))
def test_common_ground_marks_just_what_all_agree_on_and_never_overlaps(first, other, shared):
    second = first[:shared] + [each for each in other if apart([*first[:shared], each])]
    ground = common_ground([first, second])
    assert {each for each in ground if each.correct is not None} == set(first) & set(second)
    assert apart(ground)
