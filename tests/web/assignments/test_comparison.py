import pytest
from hypothesis import given
from hypothesis import strategies as st

from paraphrase_engine.english.spans import Span
from prefer_web.assignments.comparison import changes, places
from tests.support.phrases import marked

texts = st.lists(st.sampled_from(["a", "bee", "蜂", "👍", ".", " ", "\n", "it's"])).map("".join)


def test_changes_are_whole_words():
    old, new = "Bees visit many flowers, often.", "Bees visited flowers often."
    went, came = changes(old, new)
    assert [span.of(old) for span in went] == ["visit many", ","]
    assert [span.of(new) for span in came] == ["visited"]


@given(texts, texts)
def test_what_is_left_unmarked_is_the_same_on_both_sides(old, new):
    def left(text, spans):
        inside = {at for span in spans for at in range(span.start, span.end)}
        return [each for at, each in enumerate(text) if at not in inside and each.strip()]

    went, came = changes(old, new)
    assert left(old, went) == left(new, came)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("The bee [go] home.", "Look: the small bee [go] to its home."),
        ("The bee [go] home.", "The bee [is going] home."),
        ("So. [Bees visit flowers] daily.", "So. [Insects visit plants] daily."),
        ("It go[es] on.", "So it go[es] on."),
    ],
)
def test_a_comment_follows_its_passage(old, new):
    (old, was), (new, now) = marked(old), marked(new)
    assert list(places([was], old, new)) == [now]


@given(texts, texts, st.data())
def test_a_place_lies_in_the_text_or_is_gone(old, new, data):
    old += "a"
    start = data.draw(st.integers(0, len(old) - 1))
    span = Span(start, data.draw(st.integers(start + 1, len(old))))
    [place], [same] = places([span], old, new), places([span], old, old)
    assert place is None or 0 <= place.start < place.end <= len(new)
    assert (same.of(old) if same else "") == span.of(old).strip()
