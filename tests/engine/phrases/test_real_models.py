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
        ("Students [participate] in the class.", "Students attend the class.", "attend in"),
        ("I am [afraid] of the dark.", "I am scared of the dark.", " in the dark"),
        ("Yesterday he [gave] me the book.", "Yesterday he handed me the book.", "shown"),
    ],
)
def test_the_grammar_still_holds_after_a_suggestion(suggester, text, right, wrong):
    shown = results(suggester, text)
    assert right in shown
    assert not any(wrong in each for each in shown)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I like to [hang out] with my friends.", "spend time"),
        ("Me and him is use a [smartphone] evry day.", "phone"),
        ("[smartphone]", "phone"),
    ],
)
def test_a_phrase_that_the_library_lacks_gets_answers(suggester, text, expected):
    assert expected in wordings(suggester, text)[:5]


def test_a_misspelt_word_gets_its_spelling_or_nothing(suggester):
    assert set(wordings(suggester, "You [alweys] have to be polite.")) <= {"always"}


def test_a_small_word_never_stands_in_for_a_phrase_unless_the_library_says_so(suggester):
    assert not {"if", "while", "and"} & set(wordings(suggester, "[On my opinion] that's true."))


def test_the_confident_come_before_the_doubtful(suggester):
    found = ask(suggester, "She is a [bright] student who learns fast.").suggestions
    doubts = [each.doubtful for each in found]
    assert doubts == sorted(doubts)
    assert set(doubts) == {False, True}
