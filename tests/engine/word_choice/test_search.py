import gc
import weakref
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paraphrase_engine.errors import InputError
from paraphrase_engine.library.lookup import Library
from paraphrase_engine.word_choice import tally
from paraphrase_engine.word_choice.queries import is_query
from paraphrase_engine.word_choice.search import search


def rows(library, query):
    return search(library, None, query, 0, len(query)).rows


@pytest.mark.parametrize(
    ("query", "counts"),
    [
        ("* research", [("conduct research", 3), ("medical research", 1)]),
        ("depend of/on", [("depend on", 3), ("depend of", 0)]),
        ("Depend  of ／ on", [("depend on", 3), ("depend of", 0)]),
        ("discuss ?about", [("discuss", 2), ("discuss about", 1)]),
        ("conduct * on", [("conduct research on", 2)]),
        ("My plans will depend * the weather", [("depend on", 3)]),
        ("* zebras", []),
    ],
)
def test_counts_take_every_tense_and_mind_punctuation(library, query, counts):
    assert [(row.phrase, row.sentences) for row in rows(library, query)] == counts


def test_examples_are_fit_to_show_and_mark_the_phrase(library):
    shown = [each for q in ("* research", "depend *") for each in rows(library, q)[0].examples]
    assert [each.span.of(each.text) for each in shown if "conduct" in each.text] == [
        "conducted research",
        "conduct research",
    ]
    assert not [each for each in shown if "guns" in each.text or each.source == "speeches"]


def test_a_count_from_a_sample_says_so(library, monkeypatch):
    monkeypatch.setattr(tally, "SENTENCES_READ", 0)
    monkeypatch.setattr(tally, "_LEAST_OF_A_SOURCE", 1)
    first = rows(library, "depend on/of")[0]
    assert (first.sentences, first.estimated) == (3, True)


@pytest.mark.parametrize(
    ("text", "selected", "edited"),
    [
        ("👍 We discussed ?about it.", "?about", "👍 We discussed it."),
        ("It depends of/on you.", "depends of/on", "It depends on you."),
        ("Fine.\n* research helps.", "*", "Fine.\nConduct research helps."),
    ],
)
def test_a_row_replaces_the_place_in_question(library, text, selected, edited):
    start = text.index(selected)
    edit = search(library, None, text, start, start + len(selected)).rows[0].edit
    assert text[: edit.span.start] + edit.replacement + text[edit.span.end :] == edited


@pytest.mark.parametrize("words", ["Why? About ten.", "on 1/2/2020", "f***", "5*3", "snake_case"])
def test_ordinary_writing_is_no_query(words):
    assert not is_query(words)


@pytest.mark.parametrize("query", ["*", "?about", "* of *", "a/b/c d/e/f g/h/i"])
def test_a_query_with_no_answer_says_why(library, query):
    with pytest.raises(InputError):
        rows(library, query)


PIECES = [
    "*",
    " ",
    " ",
    "?",
    "/",
    '"',
    "on",
    "depend",
    "NEAR(",
    ".",
    "\n",
    "研",
    "'",
    "_",
    "-",
    "1",
]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=9).map("".join), st.booleans())
def test_any_query_is_answered_or_refused(library, text, as_gap):
    with suppress(InputError):
        for row in search(library, None, text, 0, len(text), as_gap=as_gap).rows:
            assert 0 <= row.edit.span.start < row.edit.span.end <= len(text)


def test_a_search_does_not_keep_a_replaced_library_open(library):
    replaced = Library(library.sources)
    assert rows(replaced, "depend on/of")
    remains = weakref.ref(replaced)
    del replaced
    gc.collect()
    assert remains() is None
