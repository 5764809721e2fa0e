from paraphrase_engine.phrases.slot import REACH, Slot
from tests.support.phrases import slot


def test_only_the_sentence_is_read_and_in_plain_type():
    text = "My title\r\n\r\n  One.  It’s a\u00a0[ﬁne]  day. Two."
    assert slot(text) == Slot("It's a ", "fine", " day.")


def test_a_line_end_inside_a_sentence_does_not_cut_it():
    assert slot("We all\r\nhave a [big]\nproblem.") == Slot("We all have a ", "big", " problem.")
    assert slot("My holiday\n[Last] year we left.").before == ""


def test_an_endless_sentence_is_cut_near_the_selection():
    found = slot("word " * 500 + "[big]" + " word" * 500)
    assert len(found.words_before) == len(found.words_after) == REACH


def test_the_article_and_the_tail_change_with_the_phrase():
    found = slot("It is a [result] of luck.")
    assert (found.article, found.tail) == ("a ", "of")
    assert found.filled("effect", "from") == "It is an effect from luck."
    assert slot("We [talk] about it.").filled("discuss", "") == "We discuss it."


def test_a_word_that_only_looks_like_a_tail_is_none():
    assert slot("We [need] on-line help").tail == ""
    assert slot("We [talk], about it").tail == ""
