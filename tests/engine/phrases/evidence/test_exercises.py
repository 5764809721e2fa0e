"""With the shipped corrector. Skipped until RoBERTa has been downloaded."""

from dataclasses import asdict

import pytest

from paraphrase_engine.corrections.answers import Correction
from paraphrase_engine.corrections.models import load_corrector
from paraphrase_engine.corrections.reasons import Reason
from paraphrase_engine.english.spans import Span
from paraphrase_engine.inference.devices import cpu_backend
from paraphrase_engine.inference.snapshots import find_snapshot
from paraphrase_engine.library.store import Store
from paraphrase_engine.phrases.evidence.exercises import make_exercise
from paraphrase_engine.phrases.evidence.lessons import Lesson
from paraphrase_engine.phrases.evidence.usage import gather_evidence
from paraphrase_engine.phrases.evidence.wording import Wording
from tests.support.library import add_source

REAL = "Water is [crucial] for every farm."


@pytest.fixture(scope="module")
def corrector():
    if not (reader := find_snapshot("FacebookAI/roberta-base")):
        pytest.skip("RoBERTa is not downloaded.")
    return load_corrector({"reader": reader}, cpu_backend())


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    store = Store(tmp_path_factory.mktemp("library"))
    sentences = [
        "Water is crucial for every farm.",
        "Let us discuss about the plan.",
        "It depends of the price.",
        "We need more information about it.",
        "We had a picnic on the bank of the stream.",
        "The bank lent us the money for a house.",
    ]
    add_source(store, examples=sentences)
    return store.current()


def shown(exercise):
    return [
        f"{gap.text[: gap.span.start]}[{gap.span.of(gap.text)}]{gap.text[gap.span.end :]}"
        for gap in exercise.gaps
    ]


@pytest.mark.parametrize(
    ("sentence", "may_correct", "own"),
    [
        ("Sleep is crucial to me.", False, ["Sleep is [crucial] to me."]),
        ("Sleep is crucial for our helth.", True, ["Sleep is [crucial] for our health."]),
        ("Sleep is crucial for our helth.", False, []),
        ("Is crucial the what peoples for to doing.", True, []),
        (
            "Sleep is crucial for our health, but is many what the peoples for not doing.",
            True,
            ["Sleep is [crucial] for our health …"],
        ),
    ],
)
def test_a_students_sentence_is_used_only_if_sound(library, corrector, sentence, may_correct, own):
    lesson = Lesson("crucial", sentence=sentence, may_correct=may_correct)
    assert shown(make_exercise(library, lesson, corrector)) == [*own, REAL]


def test_the_backbones_corrections_move_the_gap(library, corrector):
    mended = asdict(Correction(Span(0, 10), "Sleep is", (Reason("spelling"),), 0.9))
    lesson = Lesson("crucial", sentence="Sleeps are crucial to me.", corrections=[mended])
    assert shown(make_exercise(library, lesson, corrector))[0] == "Sleep is [crucial] to me."


@pytest.mark.parametrize("words", ["discuss about", "depends of", "informations", "becaus"])
@pytest.mark.parametrize("meaning", ["", "a meaning"])
def test_wrong_words_get_no_card_even_if_the_library_has_them(library, corrector, words, meaning):
    assert make_exercise(library, Lesson(words, meaning), corrector).gaps == ()


@pytest.mark.parametrize(("original", "cue"), [("important", "important"), ("importance", "")])
def test_the_students_earlier_words_are_a_cue_only_if_right(library, corrector, original, cue):
    lesson = Lesson("crucial", sentence="Sleep is crucial to me.", original=original)
    assert make_exercise(library, lesson, corrector).synonym == cue


@pytest.mark.parametrize(
    ("before", "after", "word"),
    [
        ("She sat by the river, on its grassy ", ".", "picnic"),
        ("My ", " charges high fees.", "lent"),
    ],
)
def test_examples_have_the_sense_of_the_sentence(library, corrector, before, after, word):
    found = gather_evidence(library, Wording("bank", before, after), reader=corrector.reader)
    assert [word in each.text for each in found.examples] == [True]
