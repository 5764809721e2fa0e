import pytest

from paraphrase_engine.phrases.edits import Selection
from tests.support.phrases import marked


def edited(text, key):
    text, span = marked(text)
    edit = Selection(text, span).without_clitic().edit(key, 1)
    return edit and text[: edit.span.start] + edit.replacement + text[edit.span.end :]


@pytest.mark.parametrize(
    ("text", "phrase", "result"),
    [
        ("It is a [big] dog.", "enormous", "It is an enormous dog."),
        ("An [old] dog.", "grey", "A grey dog."),
        ("It is a\u00a0“[big]” dog.", "enormous", "It is an\u00a0“enormous” dog."),
        ("Plan A [works] well.", "operates", "Plan A operates well."),
        ("The idea [works].", "operates", "The idea operates."),
        ("Take a\n\n[big] dogs bark", "enormous", "Take a\n\nenormous dogs bark"),
        ("We had a\n[big] dog.", "enormous", "We had an\nenormous dog."),
        ("So [I learn English].", "i study english", "So I study English."),
        ("Hi. [Big] dogs bark.", "large", "Hi. Large dogs bark."),
        ("IT IS A [BIG] DOG", "enormous", "IT IS AN ENORMOUS DOG"),
        ("I watch [TV] daily.", "television", "I watch television daily."),
        ("So [I think] yes.", "in my view", "So in my view yes."),
        ("[I think] yes.", "in my view", "In my view yes."),
        ("On [Important Problems]", "issues of weight", "On Issues of Weight"),
        ("It’s true, I [do not].", "don't", "It’s true, I don’t."),
    ],
)
def test_an_edit_keeps_the_writers_capitals_and_spacing(text, phrase, result):
    assert edited(text, phrase) == result


@pytest.mark.parametrize(
    ("text", "key", "result"),
    [
        ("I [bought an] MP3 player.", "purchased a", "I purchased an MP3 player."),
        ("I [got a] UN job.", "received an", "I received a UN job."),
        ("I [got an] “odd” job.", "received a", "I received an “odd” job."),
        ("I [took an] SAT test.", "sat a", "I sat an SAT test."),
        ("I [got a] SIM card.", "bought an", "I bought a SIM card."),
        ("I [got an MBA degree].", "earned a mba degree", "I earned an MBA degree."),
        ("It is a [new FBI] file.", "fbi", "It is an FBI file."),
        ("We [play a big role].", "play a essential role", "We play an essential role."),
        ("It is A [big] dog.", "enormous", "It is An enormous dog."),
    ],
)
def test_an_article_follows_the_sound_of_the_next_word(text, key, result):
    assert edited(text, key) == result


@pytest.mark.parametrize(
    ("text", "key", "result"),
    [
        ("[Plan A] is good.", "scheme an", "Scheme A is good."),
        ("[Plan A] is good.", "a scheme", None),
        ("Vitamin [A is good] for us.", "an is useful", "Vitamin A is useful for us."),
        ("So [plan A is a good] idea.", "plan a is a excellent", "So plan A is an excellent idea."),
        ("I [got an A] in art.", "received a a", "I received an A in art."),
        ("Our vitamin a [helps] us.", "aids", "Our vitamin a aids us."),
        ("[Plan B] is good.", "scheme b", "Scheme B is good."),
    ],
)
def test_a_letter_stays_a_letter(text, key, result):
    assert edited(text, key) == result


@pytest.mark.parametrize(
    ("text", "key", "result"),
    [
        ("The [children's] ideas won.", "kids", "The kids' ideas won."),
        ("The [child’s] ideas won.", "boss", "The boss’s ideas won."),
        ("The [children's] ideas won.", "childish", None),
        ("The [students]' ideas won.", "pupils", "The pupils' ideas won."),
        ("The [children's ideas] won.", "children's views", "The children's views won."),
        ("[Everyone's] idea won.", "everybody", "Everybody's idea won."),
        ("The [students]' ideas won.", "children", "The children's ideas won."),
        ("We say 'good [students]' here.", "children", "We say 'good children' here."),
        ("He said 'I [don't]' here.", "do not", "He said 'I do not' here."),
        ("The [teacher's] going home.", "tutor", "The tutor's going home."),
        ("The [teacher'll] go home.", "tutor", "The tutor'll go home."),
        ("The [children's ideas] won.", "kids ideas", "The kids' ideas won."),
        ("The [children's ideas] won.", "kids views", "The kids' views won."),
        ("The [students' ideas] won.", "children ideas", "The children's ideas won."),
        ("The [students' ideas] won.", "students views", "The students' views won."),
        ("The [children's ideas] won.", "ideas of children", "The ideas of children won."),
        ("In [today's world] we win.", "the modern world", "In the modern world we win."),
    ],
)
def test_a_possessive_is_replaced_by_a_possessive(text, key, result):
    assert edited(text, key) == result


@pytest.mark.parametrize(
    ("text", "key", "result"),
    [
        ("Buses, [cars, and] vans.", "motor vehicles and", "Buses, motor vehicles, and vans."),
        ("Buses, [cars, and] vans.", "cars as well as", "Buses, cars, as well as vans."),
        ("Buses, [cars, and] vans.", "vehicles", None),
        ("Buses, [cars, and] vans.", "vehicles or", None),
        ("It is [a “big]” dog.", "a large", "It is a “large” dog."),
        ("The [U.S. economy] grew.", "u s market", "The U.S. market grew."),
        ("It is [big (very] big).", "large very", "It is large (very big)."),
    ],
)
def test_punctuation_inside_the_selection_is_never_lost(text, key, result):
    assert edited(text, key) == result
