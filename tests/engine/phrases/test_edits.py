import pytest

from paraphrase_engine.phrases.edits import article_for, edit_for, spelled, with_right_articles
from tests.support.phrases import marked


@pytest.mark.parametrize(
    "phrase",
    """an hour, an honest, an umbrella, an unusual, an unimportant, an unidentified, an utter,
    an urban, an 8-hour, an 11, an x-ray, a house, a useful, a unique, a university, a usual,
    a european, a one-time, a unanimous, a utility, a 100""".split(","),  # noqa: SIM905
)
def test_the_article_follows_the_sound(phrase):
    article, word = phrase.split()
    assert article_for(word) == article


@pytest.mark.parametrize(
    ("text", "phrase", "result"),
    [
        ("It is a [big] dog.", "enormous", "It is an enormous dog."),
        ("An [old] dog.", "grey", "A grey dog."),
        ("It is a\u00a0“[big]” dog.", "enormous", "It is an\u00a0“enormous” dog."),
        ("Plan A [works] well.", "operates", "Plan A operates well."),
        ("The idea [works].", "operates", "The idea operates."),
        ("Take plan a\n[big] dogs bark", "enormous", "Take plan a\nenormous dogs bark"),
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
    text, span = marked(text)
    span, replacement = edit_for(phrase, text, span)
    assert text[: span.start] + replacement + text[span.end :] == result


def test_articles_inside_and_at_the_end_of_a_phrase_are_mended():
    assert with_right_articles("play a essential role") == "play an essential role"
    assert with_right_articles("have a", " important role") == "have an"


def test_names_and_i_get_their_capitals_back():
    assert spelled("i study english", "I learn English") == "I study English"
    assert spelled("more people", "Many people") == "more people"
