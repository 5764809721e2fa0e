from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paraphrase_engine.corrections.answers import corrected
from paraphrase_engine.corrections.diagnosis import diagnose
from paraphrase_engine.corrections.edits import Edit, Source
from paraphrase_engine.corrections.placement import Judged, as_one, compatible, grouped
from paraphrase_engine.corrections.reasons import Reason
from paraphrase_engine.english.spans import TOKEN, plain
from tests.support.corrections import edits_from


def placed(sentence, redraft):
    source, edits = edits_from(sentence, redraft)
    judged = [Judged(edit, diagnose(source, edit), 0.9, redrafted=True) for edit in edits]
    return [as_one(source, *group) for group in grouped(source, compatible(judged))]


@pytest.mark.parametrize(
    ("sentence", "redraft", "expected"),
    [
        ("We discuss about it.", "We discuss it.", [("discuss about", "discuss")]),
        ("I listen music.", "I listen to music.", [("listen", "listen to")]),
        ("I went to cinema.", "I went to the cinema.", [("cinema", "the cinema")]),
        ("However it is.", "However, it is.", [("However", "However,")]),
        ("For exemple if so.", "For example, if so.", [("exemple", "example,")]),
        ("Peopel tends to.", "People tend to.", [("Peopel", "People"), ("tends", "tend")]),
        ("He is go home.", "He goes home.", [("is go", "goes")]),
        ("I like this thing.", "I like these things.", [("this thing", "these things")]),
        ("We go always there.", "We always go there.", [("go always", "always go")]),
        ("I make a research.", "I do research.", [("make a", "do")]),
        ("It is a big thing.", "It is an important thing.", [("a big", "an important")]),
        ("Government helps.", "The government helps.", [("Government", "The government")]),
        ("It may be true now a days.", "It may be true nowadays.", [("now a days", "nowadays")]),
        ("He explain me.", "He explained to me.", [("explain", "explained"), ("me", "to me")]),
        (
            "𠮷 ﬁnds it’s  tale\nfuny.",
            "𠮷 finds its tale funny.",
            [("it’s", "its"), ("funy", "funny")],
        ),
        ("It’s so but I dont.", "It's so but I don't.", [("dont", "don’t")]),
    ],
)
def test_a_redraft_becomes_the_smallest_corrections_that_stand_alone(sentence, redraft, expected):
    found = placed(sentence, redraft)
    assert [(each.span.of(sentence), each.replacement) for each in found] == expected


def test_of_rival_mends_the_likeliest_stays_unless_another_completes_it():
    source = Source.of("They make a research and a mistakes.")
    chances = {Edit(1, 2, "do"): 0.9, Edit(1, 3, "do"): 0.8, Edit(5, 6, ""): 0.7}
    chances[Edit(6, 7, "mistake")] = 0.8
    kept = compatible(Judged(edit, Reason("usual"), chance) for edit, chance in chances.items())
    assert source.edited(each.edit for each in kept) == "They do research and a mistake."


WORDS = st.sampled_from(
    [
        "a",
        "an",
        "the",
        "of",
        "to",
        "is",
        "go",
        "goes",
        "dog",
        "dogs",
        "dgo",
        "big",
        ",",
        "it",
        "don't",
        "do",
        "not",
    ]
)


@given(
    st.lists(st.tuples(WORDS, st.sampled_from([" ", "  ", "\n", "\u00a0", " \u200b"])), max_size=9),
    st.lists(WORDS, max_size=9),
)
def test_the_corrections_never_overlap_and_together_give_the_redraft(typed, words):
    sentence = "𠮷 " + "".join(word + gap for word, gap in typed) + "end."
    redraft = " ".join(["𠮷", *words, "end."])
    found = placed(sentence, redraft)
    assert all(a.span.end <= b.span.start for a, b in pairwise(found))
    assert all(each.span.of(sentence) and each.replacement for each in found)
    assert TOKEN.findall(plain(corrected(sentence, found))) == TOKEN.findall(redraft)
