import pytest

from paraphrase_engine.phrases.candidates.parts import inner_phrases
from paraphrase_engine.phrases.candidates.pool import Pool, from_library
from paraphrase_engine.phrases.candidates.thesaurus import add_wordings
from paraphrase_engine.phrases.signals.names import Listed
from tests.support.phrases import slot


def test_a_candidates_own_preposition_takes_the_place_of_the_sentences(library_of):
    pool = from_library(library_of({"depends": {"is determined by": 0.3}}), slot("It [depends] on"))
    assert pool.tails["is determined"] == "by"
    assert "is determined by" not in pool.signals


def test_a_phrase_is_also_looked_up_without_its_small_edge_words():
    place = slot("He [is in charge of] it.")
    inner = {span.of(place.phrase) for span in inner_phrases(place)}
    assert inner == {"is in charge", "in charge", "in charge of", "charge of"}


@pytest.mark.parametrize(
    ("text", "offered", "not_offered"),
    [
        (
            "We [spend so much time on] it.",
            "We devote so much time to it.",
            "devote so much time on",
        ),
        ("He [spends] an hour on it.", "He devotes an hour to it.", "devotes an hour on"),
        ("We [talked] about it.", "We discussed it.", "discussed about"),
        ("We [make a lot of friends].", "We make many friends.", "greatly of"),
        ("They [are able to] go.", "They are in a position to go.", "be in a position"),
        ("He is [able] to go.", "He is in a position to go.", "is be"),
        ("We [solved] many such problems.", "We resolved many such problems.", "problems problems"),
        ("It [has a deep effect on] us.", "It has a deep impact on us.", "negative"),
        ("They [did their best].", "They tried their hardest.", " my "),
        ("It went on [despite of] rain.", "It went on in spite of rain.", "inspite"),
        ("They [have a lot of] time.", "They have plenty of time.", "a plenty"),
    ],
)
def test_the_thesaurus_rewords_with_the_neighbours_edit(text, offered, not_offered):
    add_wordings(pool := Pool(), place := slot(text), {})
    results = [place.filled(each, pool.tails.get(each, place.tail)) for each in pool.signals]
    assert offered in results
    assert not any(not_offered in each for each in results)


def test_a_wording_that_is_listed_with_its_neighbours_says_so():
    add_wordings(beside := Pool(), slot("We [solve] the problem."), {})
    add_wordings(apart := Pool(), slot("What we [solve], the problem shows."), {})
    assert beside.signals["resolve"][Listed.NEIGHBOURS] == 2
    assert apart.signals["resolve"][Listed.NEIGHBOURS] == 0
