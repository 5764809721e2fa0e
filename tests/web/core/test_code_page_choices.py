import pytest

from paraphrase_engine.code_pages import Decoded, decode
from prefer_web.core.code_pages import CODE_PAGES


@pytest.mark.parametrize("code_page", CODE_PAGES)
def test_every_encoding_on_offer_can_be_read(code_page):
    data = "Name: é я ש ع ก α 王 한.".encode(code_page, "ignore")
    assert decode(data, "a.txt", code_page) == Decoded(data.decode(code_page), code_page)
