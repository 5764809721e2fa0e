import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from paraphrase_engine.sentences.changes import (
    Piece,
    in_spelling_of,
    in_typography_of,
    mark_changes,
)

CONCEPTS = nx.DiGraph([("quit", "give up"), ("big", "large"), ("large", "huge")])


def test_changes_are_marked_with_their_concepts():
    assert mark_changes("They quit big jobs.", "They all now give up huge jobs.", CONCEPTS) == (
        Piece("They "),
        Piece("all now", True),
        Piece(" "),
        Piece("give up", True, ("quit", "give up")),
        Piece(" "),
        Piece("huge", True, ("big", "large", "huge")),
        Piece(" jobs."),
        Piece("", removed="quit big"),
    )


def test_no_concept_is_claimed_for_a_word_that_replaced_nothing():
    pieces = mark_changes("A big dog.", "A big and large dog.", CONCEPTS)
    assert Piece("and large", True) in pieces


@pytest.mark.parametrize(
    ("source", "rewrite", "removed"),
    [
        ("It is really very big.", "It is big.", ["really very"]),
        ("Sadly, it is very, very big today.", "It is very big.", ["Sadly", "very", "today"]),
        ("Today we left.", "We left today.", []),
        ("It’s 9 m².", "It's 9 m2.", []),
    ],
)
def test_words_that_are_gone_are_named_and_moved_ones_are_not(source, rewrite, removed):
    pieces = mark_changes(source, rewrite, CONCEPTS)
    assert [piece.removed for piece in pieces if piece.removed] == removed


words = st.lists(st.sampled_from(["big", "large", "quit", "give", "up", "👍🏿", "it’s", "½", ","]))


@given(words, words)
def test_the_pieces_make_up_the_rewrite(source, rewrite):
    pieces = mark_changes(" ".join(source), " ".join(rewrite), CONCEPTS)
    assert "".join(piece.text for piece in pieces) == " ".join(rewrite)


def test_the_writers_typography_comes_back():
    source, rewrite = "It’s a “cosy” 9 m² room.", 'The "cosy" room\'s size is 9 m2.'
    assert in_typography_of(source, rewrite) == "The “cosy” room’s size is 9 m²."


def test_a_rewrite_keeps_the_writers_spelling():
    rewrite = in_spelling_of("I realise the colour is odd.", "I realize the color is strange.")
    assert rewrite == "I realise the colour is strange."
