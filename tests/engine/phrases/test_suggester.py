"""Look-ups without models: the paper's methods, and `context` on the library alone."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from paraphrase_engine.errors import InputError
from paraphrase_engine.phrases.answers import MAX_SUGGESTIONS, Level, Method
from paraphrase_engine.phrases.paper.graph import PAPER_METHODS
from paraphrase_engine.phrases.suggester import Suggester
from tests.support.library import sense
from tests.support.phrases import ask, results, wordings

TABLE = {
    "big": {"enormous": 0.4, "large": 0.3, "small": 0.2, "bigger": 0.1, "fucking": 0.3},
    "important": {"crucial": 0.4},
    "look after": {"take care of": 0.5},
    "purchase": {"buy": 0.4, "procure": 0.3},
    "find": {"discover": 0.5},
    "depends on": {"is determined by": 0.5, "relies on": 0.4},
    "pick up": {"collect": 0.5, "lift up": 0.3},
    "sofa": {"couch": 0.5},
}
SENSES = {
    "big": [sense("adjective", "large", "enormous", antonym=["small"])],
    "important": [sense("adjective", "crucial")],
    "find": [sense("verb", "discover")],
    "purchase": [sense("verb", "buy", "procure")],
    "depend on": [sense("verb", "rely on", "be determined by")],
    "pick up": [sense("verb", "collect", "lift up")],
    "lift up": [sense("verb", "pick up")],
    "sofa": [sense("noun", "couch")],
}


@pytest.fixture
def suggester(library_of):
    return Suggester(library_of(TABLE, senses=SENSES))


@pytest.mark.parametrize("method", PAPER_METHODS)
@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("[Look after] it", "Take care of it"),
        ("We [“look  after,”] it", "We “take care of,” it"),
        ("She lo[oked af]ter it", "She took care of it"),
        ("[ｌｏｏｋｓ\u00a0af\u00adter]", "takes care of"),
    ],
)
def test_a_phrase_is_found_however_it_is_written(suggester, method, text, result):
    assert results(suggester, text, method=method) == [result]


@pytest.mark.parametrize("method", Method)
def test_no_method_shows_an_obscenity_or_a_blocked_phrase(suggester, store, method):
    assert {"large", "enormous"} <= set(shown := wordings(suggester, "[big]", method=method))
    assert "fucking" not in shown
    store.block(["Large"])
    assert "large" not in wordings(Suggester(store.current()), "[big]", method=method)


def test_context_drops_antonyms_and_inflections_and_mends_the_article(suggester):
    assert sorted(results(suggester, "👍🏿 It is a [big] dog.")) == [
        "👍🏿 It is a large dog.",
        "👍🏿 It is an enormous dog.",
    ]
    assert ask(suggester, "[big]").library_only
    assert not ask(suggester, "[big]", method=Method.PRW).library_only


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("She [finds] it.", "She discovers it."),
        ("Two [sofas] came.", "Two couches came."),
        ("It [depends] on luck.", "It is determined by luck."),
        ("It [depends] on luck.", "It relies on luck."),
        ("He [picked it up] today.", "He collected it today."),
        ("He [picked it up] today.", "He lifted it up today."),
        ("He [picked] the box up today.", "He collected the box today."),
        ("They play [an important role].", "They play a crucial role."),
    ],
)
def test_context_fits_the_grammar(suggester, text, result):
    assert result in results(suggester, text)


def test_a_table_is_read_in_both_directions(library_of):
    suggester = Suggester(library_of({"huge": {"enormous": 0.5}, "vast": {"enormous": 0.4}}))
    assert set(wordings(suggester, "An [enormous] dog.")) == {"huge", "vast"}


def test_what_no_judge_has_read_is_marked_less_sure(suggester):
    assert {each.doubtful for each in ask(suggester, "It is a [big] dog.").suggestions} == {True}


def test_a_level_keeps_the_easier_or_the_harder_wordings(suggester):
    assert wordings(suggester, "We [purchase] it.", level=Level.SIMPLER) == ["buy"]
    assert wordings(suggester, "We [purchase] it.", level=Level.ADVANCED) == ["procure"]


@pytest.mark.parametrize("method", Method)
def test_with_no_answer_a_nearby_span_that_has_one_is_offered(suggester, method):
    answer = ask(suggester, "[Zonk] is big", method=method)
    assert answer.suggestions == ()
    assert answer.nearby.of("Zonk is big") == "big"
    assert ask(suggester, "[Zonk] is. Big", method=method).nearby is None


def test_a_long_selection_is_refused(suggester):
    with pytest.raises(InputError, match="8 words"):
        ask(suggester, "[a b c d e f g h i]")


pieces = st.sampled_from(
    [
        "big",
        "A",
        "an",
        "on",
        "depends",
        "pick",
        "it",
        "up",
        " ",
        " ",
        " ",
        "\r\n",
        ". ",
        "“",
        "𠮷",
        "ﬁ",
        "½",
    ]
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(pieces | st.text(max_size=2), min_size=1, max_size=16).map("".join), st.data())
def test_any_selection_gets_edits_that_cover_it_or_a_clear_refusal(suggester, text, data):
    start = data.draw(st.integers(0, len(text)))
    end = data.draw(st.integers(start, len(text)))
    try:
        answer = suggester.suggest(text, start, end, method=data.draw(st.sampled_from(Method)))
    except InputError:
        return
    assert len(answer.suggestions) <= MAX_SUGGESTIONS
    for each in answer.suggestions:
        assert 0 <= each.span.start <= answer.selection.start
        assert answer.selection.end <= each.span.end <= len(text)
        assert each.replacement.lower().endswith(each.text.lower())


@pytest.mark.parametrize("mark", [",", ";", " –"])
def test_swapping_one_word_never_drops_the_writers_punctuation(library_of, mark):
    suggester = Suggester(library_of(paraphrases={"big": {"large": 0.5}}))
    assert results(suggester, f"It is [big{mark} dogs] are.") == [f"It is large{mark} dogs are."]


@pytest.mark.parametrize("method", Method)
def test_a_possessive_is_looked_up_without_its_ending(suggester, method):
    assert results(suggester, "The [sofa's] legs.", method=method) == ["The couch's legs."]


def test_the_letter_a_survives_a_swap_beside_it(suggester):
    assert results(suggester, "Vitamin [A is important] for us.") == [
        "Vitamin A is crucial for us."
    ]


@pytest.mark.parametrize("method", PAPER_METHODS)
def test_wordings_that_become_one_are_listed_once(library_of, method):
    suggester = Suggester(library_of({"one": {"a": 0.4, "an": 0.3}, "a": {"an": 0.5}}))
    assert wordings(suggester, "I saw [one] owl.", method=method) == ["an"]
    assert wordings(suggester, "I saw [a] dog.", method=method) == []


@pytest.mark.parametrize("text", ["We [look. After] it", "Our Long [Look\n\nAfter] it"])
def test_no_edit_joins_two_sentences(suggester, text):
    assert results(suggester, text, method=Method.PIVOT) == []
