import pytest
from hypothesis import given
from hypothesis import strategies as st

from paraphrase_engine.english.analysis import analyse
from paraphrase_engine.english.negation import negations
from paraphrase_engine.english.numerals import numerals, value_of
from paraphrase_engine.english.spans import plain
from paraphrase_engine.english.word_classes import is_content


def test_words_are_tagged_by_their_place_in_the_sentence():
    sentence = analyse("She books rooms, and the children's books have gone.")
    words = [word for word in sentence.words if is_content(word.key)]
    assert [(word.lemma, word.tag, word.clitic) for word in words[1:]] == [
        ("room", "NNS", ""),
        ("child", "NNS", "'s"),
        ("book", "NNS", ""),
        ("go", "VBN", ""),
    ]
    assert [analyse(text).words[-1].tag for text in ("It helps", "The books")] == ["VBZ", "NNS"]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Bill met Zhang in the US.", "Bill Zhang US"),
        ("Many Americans say that I'm late.", "Americans"),
        ("Learning English is fun. Students know it.", "English"),
        ("Central Park has an MP3 shop.", "Central Park MP3"),
        ("Well-known towns include 奈良.", "奈良"),
        ("A dog took plan A and vitamin C.", "A C"),
        ("A is better than B.", "A B"),
        ("It is A big dog.", ""),
        ("My Big Dog in Kaohsiung", "Kaohsiung"),
        ("I LOVE A BIG DOG.", ""),
    ],
)
def test_names(text, names):
    assert [word.text for word in analyse(text).words if word.is_name] == names.split()


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("I dont know and can't say.", ("dont", "can't")),
        ("Neither he nor she came.", ("neither",)),
        ("Nor did I.", ("nor",)),
        ("It is not only big, like it or not.", ()),
        ("No, only we came.", ("no",)),
    ],
)
def test_negations(text, found):
    assert tuple(negations([token.key for token in analyse(text).tokens])) == found


def test_numerals_and_their_values():
    found = numerals("Three of 1,000 fell to -5.5 in the second half.")
    assert list(map(value_of, found)) == ["3", "1000", "-5.5", "2", "half"]


@given(st.text(max_size=30) | st.text("aAs n't'\".,-1𠮷", max_size=30))
def test_the_tokens_hold_all_of_any_text(text):
    sentence = analyse(text := plain(text))
    assert all(token.span.of(text) == token.text for token in sentence.tokens)
    assert "".join(token.text for token in sentence.tokens) == text.replace(" ", "")
