import pytest

from paraphrase_engine.phrases.answers import Foreign
from paraphrase_engine.word_choice.first_language import english_for


class Likes:
    """Stands in for the model, to which only these wordings make sense."""

    def __init__(self, *liked):
        self.liked = liked

    def of(self, slot, wordings):
        return {each: -1 if each in self.liked else -12 for each in wordings}


def ask(library, marked, language, fit=None):
    text = marked.replace("[", "").replace("]", "")
    return text, english_for(library, fit, text, marked.index("["), marked.index("]") - 1, language)


@pytest.mark.parametrize(
    ("marked", "language", "liked", "edited"),
    [
        ("We sat on a [banco].", "es", "bench", "We sat on a bench."),
        ("I ate a [Manzana] today.", "es", "apple", "I ate an apple today."),
        ("[manzanas] are sweet.", "es", "apples", "Apples are sweet."),
        ("He [se olvidó] it.", "es", "forgot", "He forgot it."),
        ("Do not [olvidar] it.", "es", "overlook", "Do not overlook it."),
        ("We ate some [pan].", "es", "bread", "We ate some bread."),
        ("I [忘れた] it.", "ja", "forgot", "I forgot it."),
        ("I ate the [التُفاحة].", "ar", "apple", "I ate the apple."),
        ("They[討論]the plan.", "", "discussed", "They discussed the plan."),
        ("It [依賴] on you.", "es", "depends", "It depends on you."),
    ],
)
def test_the_english_is_fitted_to_the_sentence(library, marked, language, liked, edited):
    text, answer = ask(library, marked, language, Likes(liked))
    first = answer.suggestions[0]
    assert text[: first.span.start] + first.replacement + text[first.span.end :] == edited


def test_without_a_sentence_the_dictionarys_meanings_come_in_order(library):
    _, answer = ask(library, "[banco]", "es")
    assert [each.replacement for each in answer.suggestions] == ["bank", "bench"]


@pytest.mark.parametrize(
    ("marked", "language"),
    [
        ("Fry it in a [pan].", "es"),
        ("We play the [banco].", "es"),
        ("It is [becuase] of you.", "es"),
        ("We met in a [café].", "zh-hant"),
        ("We met in a [café].", "fr"),
        ("It was in [2020].", "ar"),
    ],
)
def test_english_is_left_to_the_suggester(library, marked, language):
    assert ask(library, marked, language, Likes("pan", "banjo"))[1] is None


@pytest.mark.parametrize(
    ("marked", "language", "foreign"),
    [
        ("I like [Erfahrung].", "de", Foreign("de", has_dictionary=False)),
        ("I like [تجربه].", "fa", Foreign("fa", has_dictionary=False)),
        ("I like [경험].", "", Foreign("ko", has_dictionary=False)),
        ("I like [aprovechar].", "es", Foreign("es", has_dictionary=True)),
    ],
)
def test_a_missing_language_or_word_is_told_apart(library, marked, language, foreign):
    _, answer = ask(library, marked, language)
    assert (answer.suggestions, answer.foreign) == ((), foreign)
