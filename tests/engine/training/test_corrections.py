from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paraphrase_engine.corrections.edits import Source
from paraphrase_engine.corrections.signals import FULL, Quick, Slow
from paraphrase_engine.errors import InputError
from paraphrase_engine.training.corrections.corruptions import corrupt, with_a_wrong_verb
from paraphrase_engine.training.corrections.gates import Example, fit_gates
from paraphrase_engine.training.corrections.texts import Marked, read_marked

CLEAN = "However, the children don't usually listen to advice from a teacher in Paris."


@given(st.integers())
def test_the_mends_undo_the_corruption_and_names_stay(seed):
    spoilt = corrupt(CLEAN, Random(seed))
    assert Source.of(spoilt.text).edited(spoilt.mends) == CLEAN
    assert "Paris" in spoilt.text
    assert (spoilt.text == CLEAN) == (not spoilt.mends)


def test_a_wrong_verb_keeps_the_form():
    sentence = "She makes a decision."
    spoilt = [with_a_wrong_verb(sentence, Random(seed)) for seed in range(20)]
    assert {each.text.split()[1] for each in spoilt} == {"does", "takes", "has", "gives", "gets"}
    assert {Source.of(each.text).edited(each.mends) for each in spoilt} == {sentence}
    assert with_a_wrong_verb("She does not agree.", Random(0)) is None


def test_marks_follow_tokens_as_they_are_joined(tmp_path):
    (path := tmp_path / "marked.tsv").write_text("He\tc\ndo\ti\nn't\tc\n.\tc\n\nGo\tc\n")
    assert list(read_marked(path)) == [
        Marked("He don't.", (False, True, False)),
        Marked("Go", (False,)),
    ]
    path.write_text("He c\n")
    with pytest.raises(InputError, match="Line 1"):
        list(read_marked(path))


def test_only_the_full_gate_learns_from_the_backbone():
    def signals(gain, made):
        return dict.fromkeys(FULL, 0.0) | {Quick.GAIN: gain, Slow.MADE: made}

    examples = [Example(signals(g, m), bool(g and m)) for g in (0, 1) for m in (0, 1)] * 50
    quick, full = fit_gates([], examples)
    rows = [signals(1, 1), signals(1, 0), signals(0, 1)]
    assert quick.log_odds(rows)[:2] == pytest.approx([0, 0], abs=0.2)
    odds = quick.log_odds(rows)
    verdicts = full.log_odds([r | {Slow.QUICK_ODDS: o} for r, o in zip(rows, odds, strict=True)])
    assert [each > 0 for each in verdicts] == [True, False, False]
