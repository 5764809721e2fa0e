import pytest
from hypothesis import given
from hypothesis import strategies as st

from paraphrase_engine.errors import InputError
from paraphrase_engine.sentences.guard.facts import changed_fact, fixed_words, unwelcome_words
from paraphrase_engine.sentences.guard.links import same_links
from paraphrase_engine.sentences.guard.roles import swaps_roles
from paraphrase_engine.sentences.guard.verdict import wording_fault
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
        ("name", "She moved to Lyon.", "She went to France."),
        ("name", "Takeshi won the prize.", "The prize was won."),
        ("name", "The city is large.", "The city of Lima is big."),
        ("negation", "It doesn't help.", "It is helpful."),
        ("negation", "It helps children.", "It never harms children."),
        ("negation", "They lack time.", "They do not lack time."),
        ("hedge", "Sugar may cause it.", "Sugar causes it."),
        ("hedge", "Children like games.", "Children often enjoy games."),
        ("hedge", "About 40 people came.", "40 people attended."),
        ("hedge", "We did not add it.", "We could not add it."),
        ("hedge", "Distance will hurt.", "Distance can hurt."),
        ("hedge", "It is impossible to check.", "It is hard to check."),
        ("hedge", "It does not necessarily help.", "It does not help."),
        ("hedge", "Today, families have few rules.", "Families have few rules."),
        ("hedge", "To begin with, advice is useful.", "Initially, advice is helpful."),
        ("hedge", "Solving it alone is hard.", "Solving it together is difficult."),
        ("hedge", "A large number of children lie.", "Children tell lies."),
        ("hedge", "Cars should stop.", "Cars must stop."),
        ("hedge", "I think that my plan works.", "My plan is effective."),
        ("quotation", 'They said "keep it simple".', 'They said "keep it easy".'),
        ("quotation", "It means 'slow food' here.", "Here it means slow food."),
        ("citation", "It works (Ito, 2019).", "Ito found in 2019 that it works."),
        ("citation", "It works [4].", "It is effective (4)."),
        ("citation", "See https://example.org/big.", "Visit https://example.org/large."),
        ("protected term", "The Carbon  cycle is slow.", "The carbon loop is slow."),
        ("person", "We need sleep.", "You need sleep."),
        ("person", "He is late.", "She is late."),
        ("question", "What is the capital of Peru?", "The capital of Peru is a city."),
    ],
)
def test_a_changed_fact_is_named(kind, source, rewrite):
    assert changed_fact(source, rewrite, ["carbon cycle"]) == kind


@pytest.mark.parametrize(
    ("source", "rewrite"),
    [
        ("It took 3 days and 1,000 steps.", "Three days and 1000 steps were needed."),
        ("Prices rose 5 percent.", "Prices went up by 5%."),
        ("It doesn't help.", "It is not useful."),
        ("They do not know enough words.", "They lack vocabulary."),
        ("Last but not least, it is cheap.", "Finally, it costs little."),
        ("There is no denying that it helps.", "It is clearly useful."),
        ("It is impossible to check.", "It cannot be checked."),
        ("Sugar may cause it.", "Perhaps sugar is the cause."),
        ("However, Ito's plan failed.", "Despite this, the plan of Ito was a failure."),
        ("It is one of the best (Ito, 2019).", "It is among the finest (Ito, 2019)."),
        ("A child knows whether he or she is ready or not.", "Children know if they are ready."),
    ],
)
def test_other_wording_changes_no_fact(source, rewrite):
    assert changed_fact(source, rewrite, ["carbon cycle"]) is None


@given(st.text(max_size=60))
def test_no_text_differs_from_itself(text):
    assert changed_fact(text, text, [text[:5], "("]) is None
    assert not swaps_roles(text, text)


def test_decoding_is_told_what_the_guard_will_want():
    source = "We may not reach Lima."
    assert fixed_words(source) == {"we", "may", "not", "lima"}
    assert {"you", "often"} <= unwelcome_words(source)
    assert not {"our", "might", "no"} & unwelcome_words(source)


@pytest.mark.parametrize(
    ("swapped", "source", "rewrite"),
    [
        (True, "The dog bit the man.", "The man bit the dog."),
        (True, "She thanked him.", "He thanked her."),
        (True, "Mia flew from Oslo to New York.", "Mia travelled from New York to Oslo."),
        (True, "Stress leads to poor sleep.", "Poor sleep leads to stress."),
        (False, "The dog bit the man.", "The man was bitten by the dog."),
        (False, "Mia met Tom and Ann.", "Mia met Ann and Tom."),
        (False, "In May, Mia left Oslo.", "Mia left Oslo in May."),
    ],
)
def test_swapped_roles(swapped, source, rewrite):
    assert swaps_roles(source, rewrite) == swapped


@pytest.mark.parametrize(
    ("fault", "rewrite"),
    [
        ("near-copy", "Many people in this town like to walk to work each day."),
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


@pytest.mark.parametrize(
    ("source", "rewrite", "same"),
    [
        ("However, you can mark it.", "Nevertheless, you can highlight it.", True),
        ("However, you can mark it.", "You can, however, highlight it.", True),
        ("However, you can mark it.", "You can highlight it.", False),
        (
            "However, you can mark it, like a pen.",
            "Although you can mark it, as a pen does.",
            False,
        ),
        ("However, you can mark it.", "But, you can highlight it.", False),
        ("But it is old, causing harm.", "Although it is old, it causes harm.", False),
        ("But it is old.", "However, it is aged.", True),
        ("Therefore, it fails.", "Moreover, it does not work.", False),
        ("It is late because it rained.", "The rain made it late.", True),
        ("It is late and it rained.", "It is late because it rained.", False),
        ("Although it rained, we went.", "It rained, but we went.", True),
        ("It rained, so we left.", "Because it rained so we left.", False),
        ("We go if it rains.", "It rains and we go.", False),
        ("We check if it rains.", "We check that it rains.", True),
    ],
)
def test_linking_words_keep_their_logic(source, rewrite, same):
    assert same_links(source, rewrite) == same


@pytest.mark.parametrize(
    ("source", "rewrite"),
    [
        ("When me and my friends were in.", "When my friends and I were in."),
        ("We lived in Peru or in Chile.", "We lived in Chile or in Peru."),
        ("Ann was born in Lima in 1923 and left.", "Ann was born in 1923 in Lima and left."),
        ("The captain is Ann.", "Ann is the captain."),
    ],
)
def test_an_order_that_changes_no_role_is_free(source, rewrite):
    assert not swaps_roles(source, rewrite)
