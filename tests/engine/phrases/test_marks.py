from hypothesis import given
from hypothesis import strategies as st

from paraphrase_engine.phrases import marks
from paraphrase_engine.phrases.answers import Reason
from paraphrase_engine.phrases.marks import find_marks


def all_marks(text, strengths=None):
    found, calls, start = [], 0, 0
    while start is not None:
        result = find_marks(text, start, lambda key: (strengths or {}).get(key, 0))
        assert result.resume_at is None or result.resume_at > start
        found, calls, start = [*found, *result.marks], calls + 1, result.resume_at
    return found, calls


def marked(text, reason, strengths=None):
    return [m.span.of(text) for m in all_marks(text, strengths)[0] if m.reason is reason]


def test_a_word_is_repeated_in_any_form_but_names_and_small_words_are_not():
    text = "Students like the Alps. The student saw the Alps. The Alps help students."
    assert marked(text, Reason.REPEATED, {"students": 0.3, "alps": 0.3, "the": 0.3}) == ["students"]


def test_a_run_of_uses_gets_one_mark_and_only_if_there_is_another_word():
    run = "A dog saw a cat and a freind. " * 30
    text = run + "And so it is. " * 100 + run
    found, _ = all_marks(text, {"dog": 0.3, "cat": 0.1, "freind": 0.9})
    assert [mark.span.start for mark in found] == [62, len(text) - len(run) + 62]


def test_words_far_apart_are_not_repeated():
    assert marked(("dog. " + "and so it is. " * 50) * 3, Reason.REPEATED, {"dog": 0.3}) == []


def test_each_sentence_gets_its_strongest_phrase_if_that_is_strong():
    strengths = {"big": 0.6, "take part in": 0.9, "dog": 0.1, "bill": 0.9}
    text = "We take part in big games. Big dog, Bill. A dog. Take, part in."
    assert marked(text, Reason.STRONG, strengths) == ["take part in", "Big"]


def test_work_stops_when_the_time_is_up_and_resumes_to_the_same_marks(monkeypatch):
    text = "A big dog ran. " * 10
    at_once, _ = all_marks(text, {"ran": 1})
    monkeypatch.setattr(marks, "SECONDS_PER_CALL", -1)
    assert all_marks(text, {"ran": 1}) == (at_once, 10)


@given(
    st.lists(
        st.sampled_from(["big ", "dog", ". ", "\n", " " * 5000, "x" * 5000, "👍"]), max_size=25
    )
)
def test_marks_come_in_order_and_never_overlap(pieces):
    found, _ = all_marks("".join(pieces), {"big": 1, "big dog": 1})
    edges = [edge for mark in found for edge in (mark.span.start, mark.span.end)]
    assert edges == sorted(edges)
