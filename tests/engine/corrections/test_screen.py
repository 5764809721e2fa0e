import pytest

from paraphrase_engine.corrections.edits import Source
from paraphrase_engine.corrections.screen import Screen, is_checkable
from paraphrase_engine.corrections.spelling import are_variants, is_word, near_words
from paraphrase_engine.library.lookup import Library
from paraphrase_engine.library.store import Store
from tests.support.corrections import edits_from
from tests.support.library import add_source, sense


def allowed(sentence, redraft, protected=(), library=None):
    source, edits = edits_from(sentence, redraft)
    assert edits
    return [edit.text for edit in edits if Screen(source, protected, library).allows(edit)]


@pytest.mark.parametrize(
    ("sentence", "redraft"),
    [
        ("I met Jonh in Pariss.", "I met John in Paris."),
        ("Tomek likes it.", "Tome likes it."),
        ("Jiho likes it.", "John likes it."),
        ("It is an unpopular job.", "It is a popular job."),
        ("In the most cases it is.", "In the, most cases it is."),
        ("Yuki likes it.", "Yuk likes it."),
        ("We saw New York City.", "We saw New York the City."),
        ('He said "I has it" to me.', 'He said "I have it" to me.'),
        ("He said “I has it.", 'He said "I have it.'),
        ("It is so (see tabel 2, 1999).", "It is so (see table 2, 1999)."),
        ("See www.exampel.com/teh now.", "See www.example.com/the now."),
        ("We realise the colour of the centre.", "We realize the color of the center."),
        ("We traveled and learned.", "We travelled and learnt."),
        ("I do not know what it is.", "I don't know what it's."),
        ("It is a very big dog.", "It is a big dog."),
        ("It is a dog.", "It is a dog too."),
        ("I can not go.", "I can go."),
        ("We have two dogs and 3 cats.", "We have three dogs and 4 cats."),
        ("Then he left.", "Then she left."),
        ("It is late, we left.", "It is late; we left."),
        ("We left as it was late.", "We left owing to a lack of time."),
        ("It is a shirt.", "It is a shit."),
        ("We like the café.", "We like the cafe."),
    ],
)
def test_what_is_the_writers_own_is_left_alone(sentence, redraft):
    assert allowed(sentence, redraft) == []


def test_a_mistake_beside_those_is_still_mended():
    sentence = 'Becaus my Anna say "no way" to the colourfull plan.'
    redraft = 'Because my Ann says "no ways" to the colourful plan.'
    assert allowed(sentence, redraft) == ["Because", "says", "colourful"]
    assert allowed("Im sure.", "I'm sure.") == ["I'm"]


def test_protected_terms_the_block_list_and_the_librarys_variants_count(tmp_path):
    assert allowed("We use big datas.", "We use big data.") == ["data"]
    assert allowed("We use big datas.", "We use big data.", ("Big Datas",)) == []
    assert allowed("It is stupyd.", "It is stupid.", (), Library([], blocked=["stupid"])) == []
    add_source(store := Store(tmp_path), "senses", senses={"tyre": [sense("noun", "tire")]})
    assert allowed("We need tyres.", "We need tires.", (), store.open()) == []


@pytest.mark.parametrize(
    "pair", ["four for", "filled filed", "advice advise", "were where", "hour hor"]
)
def test_different_words_are_no_variants(pair):
    assert not are_variants(*pair.split())


def test_new_words_are_words_and_common_misspellings_are_not():
    assert all(map(is_word, ["selfie", "website", "colour", "well-known", "children's", "won't"]))
    assert not any(map(is_word, ["alot", "dont", "thier", "recieve", "womens", "informations"]))
    assert {"a lot", "allot"} <= set(near_words("alot", 1))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Thise peopel is verry freindly to me.", True),
        ("Los estudiantes no tienen mucho tiempo libre.", False),
        ("Die Schüler haben in der Woche wenig Zeit.", False),
        ("word " * 400, False),
        ("12 + 3 = 15", False),
        ("", False),
    ],
)
def test_only_english_sentences_are_checked(text, expected):
    assert is_checkable(Source.of(text)) is expected
