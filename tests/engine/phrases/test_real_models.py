"""What `context` does with the real models. Skipped until `prefer suggest` has downloaded them."""

import pytest
from django.conf import settings

from paraphrase_engine.inference.snapshots import find_snapshot
from paraphrase_engine.phrases.models import Models
from paraphrase_engine.phrases.suggester import Suggester
from tests.support.library import sense
from tests.support.phrases import ask, results, wordings

TABLE = {
    "bright": {"clever": 0.1, "intelligent": 0.1, "sunny": 0.1, "shining": 0.1},
    "rose": {"fell": 0.3, "dropped": 0.2, "increased": 0.1},
    "gave": {"given": 0.2, "shown": 0.2, "handed": 0.1},
    "discussed": {"talked": 0.3, "talked about": 0.1},
    "talked about": {"discussed": 0.3},
    "participate": {"attend": 0.2, "engage": 0.2},
}


@pytest.fixture(scope="module")
def models():
    snapshots = {role: find_snapshot(name) for role, name in settings.PHRASE_MODELS.items()}
    if not all(snapshots.values()):
        pytest.skip("The phrase models are not downloaded.")
    return Models.load(snapshots)


@pytest.fixture
def suggester(models, library_of):
    senses = {"depend on": [sense("verb", "rely on", "be determined by")]}
    return Suggester(library_of(TABLE, senses=senses), models)


def test_the_sentence_picks_the_sense(suggester):
    assert "sunny" in wordings(suggester, "We went out on a [bright] summer morning.")[:3]
    about_a_student = wordings(suggester, "She is a [bright] student who learns fast.")
    assert "intelligent" in about_a_student[:5]
    assert "sunny" not in about_a_student[:5]


def test_an_opposite_that_the_library_lists_is_dropped(suggester):
    shown = wordings(suggester, "Prices [rose] sharply last year.")
    assert "increased" in shown
    assert not {"fell", "dropped"} & set(shown)


@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [
        (
            "Success [depends on] how hard you work.",
            "Success is determined by how hard you work.",
            "determined on",
        ),
        ("We [discussed] the plan.", "We reviewed the plan.", "talked the"),
        ("Students [participate] in the class.", "Students engage in the class.", "attend in"),
        ("We [talked] about the plan.", "We discussed the plan.", "discussed about"),
        ("I am [afraid] of the dark.", "I am scared of the dark.", " in the dark"),
        ("Yesterday he [gave] me the book.", "Yesterday he handed me the book.", "shown"),
    ],
)
def test_the_grammar_still_holds_after_a_suggestion(suggester, text, right, wrong):
    shown = results(suggester, text)
    assert right in shown
    assert not any(wrong in each for each in shown[:3])


@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [
        ("Kids [spend so much time on] games.", "devote so much time to", "devote so much time on"),
        ("Kids [spend] so much time on games.", "devote so much time to", "devote"),
        ("It is easy to [make a lot of friends].", "make many friends", "build a lot of friends"),
        ("[It is true that] cities are noisy.", "admittedly", "it is real that"),
        ("Sport [positively affects] us.", "has a positive effect on", "positively effects"),
        ("[According to] a survey, most own one.", "based on", "agreeing to"),
        ("[However], not all of us agree.", "nevertheless", "therefore"),
        ("Me and him is use a [smartphone] evry day.", "phone", "computer"),
    ],
)
def test_a_rewording_is_offered_and_a_wrong_one_is_never_unmarked(suggester, text, right, wrong):
    doubts = {each.text: each.doubtful for each in ask(suggester, text).suggestions}
    assert right in doubts
    assert doubts.get(wrong, True)


def test_nothing_is_vouched_for_in_place_of_a_misspelt_word(suggester):
    found = ask(suggester, "You [alweys] have to be polite.").suggestions
    assert {each.text for each in found if not each.doubtful} <= {"always"}


def test_a_small_word_never_stands_in_for_a_phrase_unless_the_library_says_so(suggester):
    assert not {"if", "while", "and"} & set(wordings(suggester, "[On my opinion] that's true."))


def test_the_confident_come_before_the_doubtful(suggester):
    found = ask(suggester, "Prices [rose] sharply last year.").suggestions
    doubts = [each.doubtful for each in found]
    assert doubts == sorted(doubts)
    assert set(doubts) == {False, True}
