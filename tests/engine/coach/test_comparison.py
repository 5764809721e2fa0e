import json
import zlib
from contextlib import suppress
from dataclasses import asdict

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from paraphrase_engine.coach.comparison import compare
from paraphrase_engine.coach.credit import gives_credit
from paraphrase_engine.coach.ideas import ideas_of
from paraphrase_engine.coach.reader import Inference, OutOfTime, Reader
from paraphrase_engine.coach.report import Report
from paraphrase_engine.coach.words import read_pair
from paraphrase_engine.english.spans import WORD, phrase_key

BEES = "Farmers who plant flowers beside their fields see the bees return within a year."
CITY = "Cities are warmer than the countryside because roads and roofs store heat."
SOURCE = f"{BEES} {CITY}"
SWAPPED = "Growers who plant blooms beside their land see the bees return inside a year."
OWN = "A year is enough to get bees back, if a farm has flowers around it."


class Words:
    """Networks that know only whether words are the same, and that "not" denies."""

    def embed(self, texts):
        vectors = np.full((len(texts), 512), 1e-6)
        for vector, text in zip(vectors, texts, strict=True):
            vector[[zlib.crc32(key.encode()) % 512 for key in phrase_key(text).split()]] = 1
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

    def infer(self, premise, hypothesis):
        given, claimed = (set(phrase_key(each).split()) for each in (premise, hypothesis))
        denies = "not" in given ^ claimed
        return Inference(8 if claimed <= given and not denies else -8, 8 if denies else -8)


@pytest.mark.parametrize(
    ("attempt", "verdict"),
    [
        (BEES, "copied"),
        (SWAPPED, "close"),
        (f"According to Lee and Park (2020), {SWAPPED}", "close"),
        (f'"{BEES}"', "close"),
        (OWN, "own"),
        (f'{OWN} Heat is a problem too, as "roads and roofs store heat" (Lee, 2020).', "own"),
    ],
)
def test_the_verdict_needs_no_model(attempt, verdict):
    assert compare(SOURCE, attempt).verdict == verdict


def test_a_close_sentence_points_to_its_source():
    attempt = f"{OWN} {SWAPPED}"
    [link] = compare(SOURCE, attempt).close
    assert link.span.of(attempt) == SWAPPED
    assert link.in_source.of(SOURCE) in BEES


def test_a_short_sentence_of_names_can_still_be_copied():
    sentence = "Marie Curie won the Nobel Prize in 1903."
    assert compare(f"{SOURCE} {sentence}", sentence).verdict == "copied"


def test_dropped_changed_and_added_ideas_are_told_apart():
    denial = BEES.replace("see", "do not see")
    attempt = f"Tourists enjoy cold drinks. {denial} Cities are warmer than the countryside."
    meaning = compare(SOURCE, attempt, Reader(Words())).meaning
    assert [span.of(SOURCE) for span in meaning.missing] == ["because roads and roofs store heat"]
    assert [link.span.of(attempt) for link in meaning.changed] == [denial]
    assert [span.of(attempt) for span in meaning.added] == ["Tourists enjoy cold drinks"]


def test_work_in_turns_ends_as_work_in_one_go_does():
    reader, turns, report = Reader(Words()), 0, None
    while report is None:
        turns += 1
        reader.allow(0)
        with suppress(OutOfTime):
            report = compare(SOURCE, OWN, reader)
    assert turns > 2
    assert report == compare(SOURCE, OWN, Reader(Words()))


@pytest.mark.parametrize(
    ("text", "statements"),
    [
        ("Salt and pepper are cheap here.", ["Salt and pepper are cheap here."]),
        ("The price rose, which made them angry.", ["The price rose.", "This made them angry."]),
        ("Although it was late, we kept on working.", ["It was late.", "We kept on working."]),
        ("Lee (2020) argues that bees are useful (p. 4).", ["Bees are useful."]),
        ("A short history of tea\n\nTea came from China.", ["Tea came from China."]),
    ],
)
def test_ideas_are_statements(text, statements):
    assert [idea.statement for idea in ideas_of(read_pair(text, "")[0])] == statements


@pytest.mark.parametrize(
    ("attempt", "citation", "is_given"),
    [
        ("Bees matter (lee, 2020).", "Lee, A. (2020). Bees. Field Press.", True),
        ("Bees matter.", "Lee, A. (2020). Bees. Field Press.", False),
        ("In Müller’s view they matter.", "Jo Müller and Al Green, 2021", True),
        ("It is green energy (Park, 2019).", "Green, 2021", False),
        ("Bees matter [1].", "Lee, 2020", True),
        ("Park explains that bees matter.", "", True),
        ("This shows that bees matter.", "", False),
    ],
)
def test_credit(attempt, citation, is_given):
    assert gives_credit(attempt, citation) == is_given


PIECES = [*SOURCE.split(), *'"“”(),;.\n👍字ﬁ\u00ad', "(Lee, 2020)", "and", "but", "Lee says that"]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=60).map(" ".join) | st.text(max_size=30)


@given(TEXTS, TEXTS)
def test_any_texts_give_marks_within_them_that_can_be_stored(source, attempt):
    assume(WORD.search(source) and WORD.search(attempt))
    report = compare(source, attempt, Reader(Words()))
    links = [*report.copied, *report.close, *report.meaning.changed]
    for span in [*(link.span for link in links), *report.meaning.added]:
        assert 0 <= span.start < span.end <= len(attempt)
    for span in [*(link.in_source for link in links), *report.meaning.missing]:
        assert 0 <= span.start < span.end <= len(source)
    assert Report.from_dict(json.loads(json.dumps(asdict(report)))) == report
