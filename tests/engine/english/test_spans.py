import pytest
from hypothesis import given
from hypothesis import strategies as st

from paraphrase_engine.english.sentences import sentence_around
from paraphrase_engine.english.spans import phrase_key, snap_to_words, word_spans
from paraphrase_engine.errors import InputError

messy_text = st.text("ab A'’-.,!\n\u00ad\u00a0👍𠮷ﬁ1", min_size=1, max_size=30)


@pytest.mark.parametrize(
    ("typed", "key"),
    [
        ("“Play\u00a0a  Role,”", "play a role"),
        ("im\u00adportant", "important"),
        ("ﬁnd ｏｕｔ", "find out"),
        ("don’t", "don't"),
        ("well‐known", "well-known"),
        ("(1,000.5 people).", "1,000.5 people"),
    ],
)
def test_key_ignores_typography(typed, key):
    assert phrase_key(typed) == key


def test_half_selected_words_snap_and_punctuation_is_shed():
    text = "👍🏿 𠮷John said: “plays a role”."
    assert snap_to_words(text, 5, 6).of(text) == "John"
    assert snap_to_words(text, text.index("“"), text.index("ole")).of(text) == "plays a role"


@pytest.mark.parametrize(
    ("text", "start", "end", "message"),
    [
        ("a ... b", 2, 5, "at least one word"),
        ("a b", 1, 9, "outside"),
        ("a b c d e f g h i", 0, 17, "8 words"),
        ("a" * 100_001, 0, 1, "100,000"),
    ],
    ids=["no word", "outside", "many words", "long text"],
)
def test_bad_selections_are_named(text, start, end, message):
    with pytest.raises(InputError, match=message):
        snap_to_words(text, start, end)


@given(messy_text, st.data())
def test_any_part_of_a_word_snaps_to_it_inside_its_sentence(text, data):
    for word in word_spans(text):
        inside = data.draw(st.integers(word.start, word.end - 1))
        assert snap_to_words(text, inside, inside + 1) == word
        sentence = sentence_around(text, word)
        assert 0 <= sentence.start <= word.start < word.end <= sentence.end <= len(text)


@given(messy_text)
def test_a_key_is_its_own_key(text):
    assert phrase_key(phrase_key(text)) == phrase_key(text)


@pytest.mark.parametrize("accents", ["\u0301\u0316", "\uff9e\u0316", "\u0f73", "\u0301\u00ad"])
def test_a_heap_of_accents_is_cut_before_it_is_normalised(accents):
    assert len(phrase_key(f"x{accents * 40_000} y")) < 100
