import pytest
from hypothesis import given
from hypothesis import strategies as st

from paraphrase_engine.english.sentences import sentence_around, sentence_spans
from paraphrase_engine.english.spans import word_spans

LONG = "Last summer my family and I took a slow train to visit"


def check(marked):
    """The text has "|" where a sentence ends."""
    text, expected = marked.replace("|", ""), [each.strip() for each in marked.split("|")]
    spans = list(sentence_spans(text))
    assert [span.of(text) for span in spans] == expected
    for word in word_spans(text):
        assert sentence_around(text, word) == next(s for s in spans if s.end >= word.end)


@pytest.mark.parametrize(
    "marked",
    [
        "One.| Mr. Li is big, I think!| Three.",
        "Sleep matters.| Sato et al. (2021) found that naps help memory.",
        "I buy pens, ink, etc. at the shop.| I buy ink, etc.| Students do too.",
        "We left at 5 p.m. on Monday.| We left at 5 p.m.| Then we ate.",
        "See Fig. 2, Eq. 4 and vol. 2, p. 12.| It takes approx. five days, e.g. Monday to Friday.",
        "J. K. Rowling met George W. Bush in the U.S. last year.",
        "Oranges have vitamin C.| Many children never eat them.",
        "Oranges have vitamin C.| Children got a B.| Tom did not.",
        "Go to www.Example.com or write to Ann.Lee@example.org now.",
        "👍🏿 𠮷 is here.| 我很好。|Yes.",
    ],
)
def test_only_some_stops_end_a_sentence(marked):
    check(marked)


@pytest.mark.parametrize(
    "marked",
    [
        "I like it.|However, it is bad.|but we go",
        "So do I.|It is 1.5 times as big.|Then no",
        "i like it.| it is good .|and so do i.| we go",
        "He said 'go home.| It's late.| The students' books are here.",
        'He said "go home.| It is late.| She said "no" to him.| Fine.',
        'He said "Go home. It is late."| Then we left.| (It was dark.)| We slept.',
    ],
)
def test_learners_punctuation(marked):
    check(marked)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "marked",
    [
        "We all\nhave a big\nproblem.|\nNext one.",
        "Many students find that reading\nhelps them to learn new words every single day.",
        f"{LONG}\nLondon, where we stayed for\n12 days.| We liked the\nThames.",
        f"{LONG} Sato et al.\n(2021), who found that naps help memory.",
        "Title|\n  It is big|\nNext",
        "My Summer Holiday|\nlast year we went to the sea with all of my family.",
        "My holiday|\nlast year we went to the sea with all of my family.",
        "The importance of learning English in modern schools|\nStudents need it for their work.",
        "My holiday in the mountains with my family last year|\nI went there by train in July.",
        "Dear Sir,|\nI am writing to you.",
        "We need:|\n- a tent and\n  some pegs|\n- food|\n• water|\na) maps",
        "We need:|\napples|\nfresh bread|\nmilk.",
        "apples|\nfresh bread|\nmilk",
        f"{LONG} my aunt|\n\nand then we came home.",
    ],
)
def test_a_wrapped_line_runs_on_and_a_title_or_a_list_does_not(marked, line_end):
    check(marked.replace("\n", line_end))


@given(st.text("ab AI'\"“”().!?:-1\r\n\t\u2028\x85\u00a0𠮷\ud800", max_size=40))
def test_sentences_hold_all_of_a_text_once(text):
    sentences = [span.of(text) for span in sentence_spans(text)]
    assert all(each == each.strip() != "" for each in sentences)
    assert "".join("".join(sentences).split()) == "".join(text.split())
