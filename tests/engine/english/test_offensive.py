import pytest

from paraphrase_engine.english.offensive import is_offensive, offensive_words


@pytest.mark.parametrize(
    "text", ["a Fucking mess", "screwed up", "retards", "s\u00adhit", "whores"]
)
def test_obscenities_are_found_in_any_form(text):
    assert is_offensive(text)


@pytest.mark.parametrize(
    "text", ["assess the class", "a cocktail", "Japan", "spices", "shiitake", "titles"]
)
def test_innocent_words_that_hold_one_pass(text):
    assert offensive_words(text) == set()
