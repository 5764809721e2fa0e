import pytest
from hypothesis import given
from hypothesis import strategies as st

from paraphrase_engine.errors import InputError
from paraphrase_engine.sentences.briefs import Brief, Style
from paraphrase_engine.sentences.guard.facts import changed_fact, fixed_words
from paraphrase_engine.sentences.guard.level import Level
from paraphrase_engine.sentences.guard.wording import wording_fault
from paraphrase_engine.sentences.limits import check_sentence


@pytest.mark.parametrize(
    ("kind", "source", "rewrite"),
    [
        ("number", "It took 12 days.", "It lasted 21 days."),
        ("number", "It took three days.", "It lasted several days."),
        ("number", "It fell to -5 degrees.", "It dropped to 5 degrees."),
        ("number", "It costs $40.", "The price is £40."),
        ("number", "Sales rose by 3.5%.", "Sales grew by 35%."),
        ("number", "It has 5 million users.", "It has 5 billion users."),
        ("number", "Twenty-five students left.", "Five students went away after 20."),
        ("name", "She moved to Lyon.", "She went to France."),
        ("name", "Takeshi won the prize.", "The prize was won."),
        ("name", "The city is large.", "The city of Lima is big."),
        ("quotation", 'They said "keep it simple".', 'They said "keep it easy".'),
        ("quotation", "It means 'slow food' here.", "Here it means slow food."),
        ("citation", "It works (Ito, 2019).", "Ito found in 2019 that it works."),
        ("citation", "It works [4].", "It is effective (4)."),
        ("citation", "See https://example.org/big.", "Visit https://example.org/large."),
        ("protected term", "The Carbon  cycle is slow.", "The carbon loop is slow."),
    ],
)
def test_a_changed_fact_is_named(kind, source, rewrite):
    assert changed_fact(source, rewrite, ["carbon cycle"]) == kind


@pytest.mark.parametrize(
    ("source", "rewrite"),
    [
        ("It took 3 days and 1,000 steps.", "Three days and 1000 steps were needed."),
        ("Prices rose 5 percent.", "Prices went up by 5%."),
        ("Twenty-five students left.", "25 students went away."),
        ("It holds two thousand five hundred and six books.", "It has 2,506 books."),
        ("It cost 2.5 million, or 70 per cent.", "The price was 2,500,000, or 70%."),
        ("In 2020 two men left.", "Two men went away in 2020."),
        ("However, Ito's plan failed.", "Despite this, the plan of Ito was a failure."),
        ("It is one of the best (Ito, 2019).", "It is among the finest (Ito, 2019)."),
    ],
)
def test_other_wording_changes_no_fact(source, rewrite):
    assert changed_fact(source, rewrite, ["carbon cycle"]) is None


@given(st.text(max_size=60))
def test_no_text_differs_from_itself(text):
    assert changed_fact(text, text, [text[:5], "("]) is None


def test_decoding_is_told_what_the_guard_will_want():
    assert fixed_words("We may reach Lima in two days.", ["days"]) == {"lima", "two", "days"}


@pytest.mark.parametrize(
    ("rewrite", "styles"),
    [
        ("People buy a lot of food.", set(Style)),
        ("Individuals purchase a lot of food.", {Style.SAME, Style.ACADEMIC}),
        ("People consume a lot of food.", {Style.ACADEMIC}),
        ("People procure a plethora of food.", set()),
    ],
)
def test_each_style_allows_words_near_the_writers_own(rewrite, styles):
    source = "People purchase a lot of food."
    assert {style for style in Style if Level(Brief(source, style)).suits(rewrite)} == styles


@pytest.mark.parametrize(
    ("fault", "rewrite"),
    [
        ("near-copy", "Many people in this town like to walk to work each day."),
        ("near-copy", "Many people in the town, like to walk to the work on every day."),
        (None, "Many people in this town enjoy walking to work each day."),
        ("near-duplicate", "Walking to work is a daily pleasure for lots of locals."),
        ("unknown word", "Lots of locals enjoy their daily wallking."),
        ("offensive", "Lots of locals enjoy the fucking walk."),
        ("not a sentence", "Sure!\nLots of locals walk."),
        (None, "A lot of the residents enjoy going to work on foot daily."),
    ],
)
def test_wording_that_is_not_worth_showing(fault, rewrite):
    source = "Many people in this town like to walk to work every day."
    shown = ["Walking to work is a daily pleasure for lots of residents."]
    assert wording_fault(source, rewrite, shown) == fault


@pytest.mark.parametrize(
    ("message", "text"),
    [
        ("more than 80 words", "word " * 81),
        ("too long", "a" * 1001),
        ("English", "Los estudiantes deben leer un libro cada semana."),
        ("English", "Die Kinder spielen am Nachmittag in dem Garten."),
        ("English", "Je pense que la situation est importante pour nous."),
        ("English", "学生应该每周读一本书。"),
        ("at least 3 words", "Good morning!"),
        ("at least 3 words", "12 + 3 = 15"),
    ],
)
def test_text_that_cannot_be_rewritten(message, text):
    with pytest.raises(InputError, match=message):
        check_sentence(text)


def test_names_new_words_and_a_few_misspellings_are_english():
    assert (
        check_sentence("Xiaoming beleive smartphones help studnets in Kaohsiung to learn.") is None
    )
