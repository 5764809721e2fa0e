import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paraphrase_engine.code_pages import Decoded, WrongCodePage, decode


@settings(max_examples=200, derandomize=True, deadline=None)
@given(
    st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff"), max_size=30),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"]),
    st.sampled_from(["", "gb18030", "cp1251"]),
)
def test_unicode_is_read_as_unicode_whatever_was_chosen(text, encoding, chosen):
    assert decode(text.encode(encoding), "a.txt", chosen) == Decoded(text, "")


def test_western_european_is_assumed_and_reported():
    assert decode("Åsa’s".encode("cp1252"), "a.txt") == Decoded("Åsa’s", "cp1252")
    assert decode("don’t".encode("mac_roman"), "a.txt") == Decoded("donÕt", "cp1252")


def test_bytes_that_a_code_page_lacks_are_refused_with_its_name():
    with pytest.raises(WrongCodePage, match=r"a\.txt .* not Windows-1252") as refusal:
        decode("私、僕".encode("cp932"), "a.txt")
    assert refusal.value.code_page == "cp1252"
