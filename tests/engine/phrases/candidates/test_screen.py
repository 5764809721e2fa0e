import pytest

from paraphrase_engine.phrases.candidates.screen import Screen
from tests.support.library import sense
from tests.support.phrases import slot

SENSES = {
    "increase": [sense("verb", antonym=["decrease"])],
    "good": [sense("adjective", antonym=["bad"])],
}


@pytest.mark.parametrize(
    ("text", "allowed", "refused"),
    [
        ("Prices [increased] fast.", "rose", "decreased"),
        ("A [good idea] came.", "fine idea", "bad idea"),
        ("It is [not good] now.", "bad", "not bad"),
        ("It is [very good] now.", "really good", "not good"),
        ("She is [happy] now.", "glad", "unhappy"),
        ("It is [useful] now.", "helpful", "useless"),
        ("I waited [two long days].", "two whole days", "three long days"),
        ("I waited [20 long days].", "20 whole days", "many long days"),
        ("I have [several] ideas.", "some", "three"),
        ("We [visited Paris] once.", "toured paris", "visited france"),
        ("Then [he said] no.", "he stated", "she said"),
        ("It is [important] now.", "vital", "wichtig"),
        ("We [receive] mail.", "get", "recieve"),
        ("We [receive] mail.", "get", "t get"),
        ("It [depends on] luck.", "relies on", "will depend on"),
        ("We [play a role].", "play a part", "played the role"),
        ("We [make friends].", "meet people", "make friends with"),
        ("She [walks] home.", "strolls", "strolled"),
        ("Two [problems] came.", "issues", "issue"),
        ("In [today]'s world we win.", "this century", "modern"),
        ("Ask for [people]'s views.", "citizens", "citizen"),
        ("I know [they're] good.", "these are", "these"),
        ("I [don't] know.", "cannot", "cant"),
        ("A [bigger] dog.", "larger", "large"),
        ("A [well-known] dog.", "famous", "well known"),
    ],
)
def test_a_rule_refuses_one_candidate_and_allows_another(library_of, text, allowed, refused):
    screen = Screen(library_of(senses=SENSES), slot(text))
    assert screen.passes(allowed)
    assert not screen.passes(refused)


@pytest.mark.parametrize("text", ["I met [Bill] today.", "[Zhang] came.", "I have [two] dogs."])
def test_a_name_or_a_number_has_no_paraphrase(library_of, text):
    assert not Screen(library_of(senses=SENSES), slot(text)).passes("account")


@pytest.mark.parametrize(
    "text", ["[Big] dogs bark.", "My [Big] Dog", "I LOVE MY [BIG] DOG", "[Big]", "[very Big]"]
)
def test_a_capital_that_the_sentence_explains_makes_no_name(library_of, text):
    assert Screen(library_of(senses=SENSES), slot(text)).passes("large")
